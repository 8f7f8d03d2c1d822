import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, run, write } from "./support.js";

const browser = await launch();
after(() => browser.close());

write(
  "outpost.yaml",
  `
Name: Outpost
Packs: [skirmish]
Map: {Width: 64, Height: 32}
Fog: true
Players:
  - {Name: red, Commander: Commander, AttributeOverrides: {Minerals: 900}}
  - {Name: blue, Commander: Commander}
Placements:
  - {Controller: Headquarters, Player: red, Position: [12, 16]}
  - {Controller: Worker, Player: red, Position: [16, 16], Count: 4, Columns: 1}
  - {Controller: MineralField, Position: [6, 16], Count: 3, Columns: 1, Spacing: 3}
  - {Controller: Depot, Player: blue, Position: [31, 16], AttributeOverrides: {Health: 30}}
`,
);

const counter = (screen, name) => screen.page.locator(`.counter[data-name=${name}] b`);

test("a player selects workers, builds, trains and attacks", async (t) => {
  const screen = await open(t, browser, "play outpost.yaml --record outpost.replay");
  assert.deepEqual(await screen.units(undefined, 1), []);
  await screen.drag([9, 12], [18, 20]);
  await screen.section("Selected").getByText("4 Worker").waitFor();

  await screen.keyboard.press("b");
  await screen.page.getByText("Build: click one").waitFor();
  await screen.button("Factory").hover();
  assert.match(await screen.page.getByRole("tooltip").innerText(), /Minerals[^]*(Needs|afford)/);
  await screen.shoot("build-menu");
  await screen.button("Barracks").click();
  await screen.mouse.move(...(await screen.pixelOf([12, 16])));
  await screen.until(({ panels }) => panels.desk.stance.site?.fits === false);
  await screen.mouse.move(...(await screen.pixelOf([19.5, 12.5])));
  await screen.until(({ panels }) => panels.desk.stance.site?.fits);
  await screen.shoot("build-site");
  await screen.click([19.5, 12.5]);
  await screen.until(({ panels }) => panels.counters[0][0].value < 900);
  assert.ok(Number(await counter(screen, "Minerals").innerText()) < 900);

  await screen.button("4×").click();
  await screen.until(({ units }) => units.count === 9);
  await screen.click([19.5, 12.5]);
  await screen.until(({ panels }) => panels.selection?.unit.tags.includes("State.Built"));
  await screen.button("1×").click();
  await screen.keyboard.press("t");
  await screen.page.getByText("Train: click one").waitFor();
  await screen.keyboard.press("1");
  await screen.button("Soldier").click();
  await screen.section("Queue").getByText("Soldier").waitFor();
  await screen.shoot("train");
  await screen.button("4×").click();
  await screen.until(({ units }) => units.count >= 10);

  await screen.click((await screen.units("Soldier"))[0].at);
  await screen.page.getByRole("heading", { name: "Soldier" }).waitFor();
  await screen.click([20, 20], "right");
  await screen.keyboard.press("e");
  await screen.keyboard.down("Shift");
  await screen.click([28, 16]);
  await screen.keyboard.up("Shift");
  await screen.page.getByRole("heading", { name: "Victory" }).waitFor();
  assert.match((await screen.command.lines.next()).value, /^red wins/);
  assert.deepEqual(await screen.command.exit, [0, null]);
  run("verify outpost.replay");
});

test("a refused order says why, and the pack's keys move the camera", async (t) => {
  const screen = await open(t, browser, "play");
  await screen.click([18, 18]);
  await screen.page.getByRole("heading", { name: "Headquarters" }).waitFor();
  for (let order = 0; order < 4; order++) await screen.keyboard.press("t");
  await screen.page
    .getByRole("log")
    .getByText(/not enough Minerals/)
    .waitFor();
  await screen.shoot("refusal");
  const x = await screen.until(({ camera }) => camera.x);
  await screen.keyboard.down("d");
  await screen.until(({ camera }, x) => camera.x > x + 2, x);
});

test("two people play over the network", async (t) => {
  const host = await open(
    t,
    browser,
    "host outpost.yaml --listen 127.0.0.1:0 --seat red --spectators 1 --play",
  );
  await host.page
    .getByRole("status")
    .getByText(/waiting/i)
    .waitFor();
  const guest = await open(t, browser, `join ${(await host.command.lines.next()).value} --play`);
  await guest.until(({ panels }) => panels.tick > 0);
  assert.deepEqual(await guest.units("Worker"), []);
  await host.drag([14.5, 12], [18, 20]);
  await host.click([26, 16], "right");
  await guest.until(({ units }) => units.count > 1);
  await host.shoot("network");
  const onlooker = await open(t, browser, `join ${(await host.command.lines.next()).value} --play`);
  await onlooker.until(({ units, fog }) => units.count === 9 && !fog.isOn);
  await onlooker.shoot("spectator");
  await guest.button("Pause").click();
  await host.button("Play").click();
  guest.page.once("dialog", (dialog) => dialog.accept());
  await guest.button("Surrender").click();
  await host.page.getByRole("heading", { name: "Victory" }).waitFor();
  await guest.page.getByRole("heading", { name: "Defeat" }).waitFor();
  for (const { command } of [host, guest]) assert.deepEqual(await command.exit, [0, null]);
});

test("the platformer's hero runs and jumps", async (t) => {
  const screen = await open(t, browser, "play platformer");
  await screen.until(({ panels }) => panels.tick > 5);
  await screen.keyboard.down("Space");
  await screen.until(({ panels }) => panels.selection.unit.at[1] < 8);
  await screen.keyboard.up("Space");
  await screen.until(({ panels }) => panels.selection.unit.at[1] === 9);
  await screen.keyboard.down("d");
  await screen.until(({ panels }) => panels.selection.unit.tags.includes("State.PowerUp.Super"));
  await screen.keyboard.up("d");
  await screen.shoot("platformer");
});

test("a stack takes its turn, and the battle is fought to its end", async (t) => {
  const screen = await open(t, browser, "play armies");
  await screen.page.getByRole("heading", { name: "Riders" }).waitFor();
  await screen.shoot("stacks");
  await screen.click([8, 4], "right");
  await screen.until(({ units }) => units.x[0] > 7.5);
  await screen.page.getByRole("heading", { name: "Regiment" }).waitFor();
  await screen.drag([0.5, 0.5], [10, 11]);
  await screen.until(({ panels }) => panels.selection.kinds.length === 3);
  await screen.keyboard.press("f");
  await screen.button("4×").click();
  await screen.page.getByRole("heading", { name: /Victory|Defeat/ }).waitFor();
  await screen.shoot("result");
  assert.match((await screen.command.lines.next()).value, / wins at tick/);
});
