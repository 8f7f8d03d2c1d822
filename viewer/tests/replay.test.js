import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, run, write } from "./support.js";

const browser = await launch();
after(() => browser.close());

const NAME = "<img src=x onerror=alert(1)>";
write(
  "ford.yaml",
  `
Name: "${NAME}"
Packs: [skirmish]
Fog: true
Map:
  Rows: |
${Array.from({ length: 20 }, (_, y) => "    " + (y < 6 ? "......@@@......WW..............." : y > 14 ? "...............WWW....@@@@......" : ".".repeat(32))).join("\n")}
Players: [{Name: "<b>red</b>"}, {Name: blue}]
Placements:
  - {Controller: Veteran, InstanceId: ada, Player: "<b>red</b>", Position: [3, 10]}
  - {Controller: Soldier, Player: blue, Position: [29, 10], Count: 4}
Commands:
  - {Tick: 0, Player: "<b>red</b>", Units: [ada], Ability: Ability.Movement.Move, Target: [12, 10]}
  - {Tick: 0, Player: "<b>red</b>", Units: [ada], Ability: Ability.Movement.AttackMove, Target: [29, 10], Mode: Queued}
---
$schema: gameplay_controller.json
OwnerActor: {ActorID: Veteran}
Extends: Soldier
ActiveEffects: [{EffectClass: GE_Drilled}]
Metadata: {DisplayName: "${NAME}", Description: "${NAME}"}
---
$schema: gameplay_effect.json
Name: GE_Drilled
DurationPolicy: Infinite
Modifiers: [{Attribute: AttackDamage, Operation: Multiply, Magnitude: 0.25}]
`,
);
run("run ford.yaml --record ford.replay");

test("a replay plays, steps, and seeks both ways", async (t) => {
  run("run battle --record battle.replay");
  const screen = await open(t, browser, "view battle.replay");
  await screen.until(({ panels }) => panels.tick > 2);
  await screen.pause();
  await screen.seek(170);
  const before = await screen.units();
  await screen.seek(400);
  assert.ok((await screen.units()).length < before.length);
  await screen.seek(169);
  await screen.button("Step forward").click();
  await screen.until(({ panels, needsPaint }) => panels.tick === 170 && !needsPaint);
  assert.deepEqual(await screen.units(), before);
  await screen.page.locator(".graph path").first().waitFor({ state: "attached" });
  await screen.shoot("replay");
  await screen.zoom([48, 32], 3);
  await screen.shoot("replay-close");
  await screen.keyboard.press("ArrowLeft");
  await screen.until(({ panels }) => panels.tick === 169);

  await screen.button("16×").click();
  await screen.keyboard.press("Space");
  await screen.page.getByText(/^(red|blue) wins$/).waitFor();
  await screen.button("1×").click();
  await screen.button("Play").click();
  await screen.until(({ panels }) => panels.tick < 170);
  await screen.button("Quit").click();
  assert.deepEqual(await screen.command.exit, [0, null]);
});

test("a whole game has projectiles, and graphs of army and economy", async (t) => {
  run("run towers --ticks 1500 --record towers.replay");
  const screen = await open(t, browser, "view towers.replay");
  await screen.pause();
  await screen.seek(1500);
  const workers = screen.section("Workers").locator("b").first();
  await workers.getByText(String((await screen.units("Worker")).length), { exact: true }).waitFor();
  const graph = screen.section("Army health").locator("svg");
  await graph.click();
  await screen.until(({ panels }) => Math.abs(panels.tick - 750) < 30);
  await screen.button("4×").click();
  await screen.button("Play").click();
  await screen.until(({ shots }) => shots.count > 0);
  await screen.shoot("towers");
});

test("units slide between ticks", async (t) => {
  const screen = await open(t, browser, "view ford.replay");
  await screen.pause();
  await screen.seek(10);
  const [from] = (await screen.units(NAME))[0].at;
  await screen.button("0.25×").click();
  await screen.until((field) => {
    const accept = field.accept.bind(field);
    field.accept = (frame, panels) => {
      accept(frame, panels);
      field.paint(performance.now() + 100);
      if (frame.tick === 11) field.midway ??= field.units.x[0];
    };
    return true;
  });
  await screen.button("Step forward").click();
  const midway = await screen.until(({ needsPaint, midway }) => !needsPaint && midway);
  const [to] = (await screen.units(NAME))[0].at;
  assert.ok(from < midway && midway < to, `${from} ${midway} ${to}`);
});

test("a click shows all about a unit, and names stay text", async (t) => {
  const screen = await open(t, browser, "view ford.replay");
  await screen.pause();
  await screen.seek(20);
  await screen.click((await screen.units(NAME))[0].at);
  await screen.page.getByRole("heading", { name: NAME, level: 2 }).waitFor();
  const text = (locator) => locator.innerText().then((text) => text.replace(/\s+/g, " "));
  assert.match(
    await text(screen.page.locator("[data-name=AttackDamage]")),
    /base 10 12\.5 GE_Drilled \+25%/,
  );
  assert.match(await text(screen.section("Running")), /Move.* waits on MoveTo/);
  assert.match(await text(screen.section("Queue")), /Attack-move → 29\.0, 10\.0/);
  assert.match(await text(screen.section("Effects")), /GE_Drilled/);
  assert.match(await text(screen.section("Tags")), /Armor\.Class\.Light/);
  assert.equal(await screen.page.locator("h1").innerText(), NAME);
  assert.equal(await screen.page.locator(".player .name").first().innerText(), "<b>red</b>");
  assert.equal(await screen.page.locator("img[src=x]").count(), 0);

  assert.equal((await screen.units()).length, 5);
  await screen.page.getByLabel("Seen by").selectOption("0");
  await screen.until(({ units, fog }) => units.count === 1 && fog.isOn);
  await screen.shoot("inspector");
});

test("the camera follows the wheel, a drag and the minimap", async (t) => {
  const screen = await open(t, browser, "view ford.replay");
  await screen.zoom([16, 10], 3);
  await screen.drag([16, 10], [14, 10]);
  await screen.until(({ camera }) => Math.abs(camera.x - 18) < 0.2);
  await screen.page.locator("#minimap").click({ position: { x: 2, y: 2 } });
  await screen.until(({ camera }) => camera.x < 6 && camera.y < 4);
});

test("a desync opens at its tick, with the unit marked and both values", async (t) => {
  const game = "examples/desync_hunt";
  assert.throws(() => run("selftest ambush --bundle ambush.desync", game), { status: 1 });
  let report;
  assert.throws(
    () => run("diff ambush.desync --json", game),
    ({ stdout }) => Boolean((report = JSON.parse(stdout))),
  );
  const screen = await open(t, browser, "view ambush.desync", game);
  const shown = await screen.page.locator(".difference").first().innerText();
  for (const key of ["subject", "name", "here", "there"])
    assert.ok(shown.includes(report.differences[0][key]), shown);
  await screen.until(({ panels }, tick) => panels.tick === tick && panels.selection, report.tick);
  const marked = await screen.until(({ units }) =>
    [...units.x.keys()]
      .filter((row) => units.lookOf(row).marks & 32)
      .map((row) => units.words[row * 3] & 0x3fffff),
  );
  assert.deepEqual(
    marked,
    report.entities.map(({ entity }) => entity.index),
  );
  await screen.shoot("desync");
  await screen.button("Tick before").click();
  await screen.until(({ panels }, tick) => panels.tick === tick - 1, report.tick);
});
