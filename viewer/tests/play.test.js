import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open } from "./support.js";

const browser = await launch();
after(() => browser.close());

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
  await screen.drag([0.5, 0.5], [10, 11]);
  await screen.until(({ panels }) => panels.selection.kinds.length === 3);
  await screen.keyboard.press("f");
  await screen.button("4×").click();
  await screen.page.getByRole("heading", { name: /Victory|Defeat/ }).waitFor();
  await screen.shoot("result");
  assert.match((await screen.command.lines.next()).value, / wins at tick/);
});
