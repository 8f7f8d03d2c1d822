// Times the page on a replay of 10,000 units: `cargo build --release`, then in viewer/
// `TERCIO_BUILD=../target/release node tests/drawing.js`. The baseline draws each unit as a circle.

import { test } from "node:test";
import { launch, open, run, write } from "./support.js";

const fields = Array.from({ length: 10 }, (_, field) => [
  (field % 4) * 100 + 50,
  Math.floor(field / 4) * 100 + 50,
]);
const armies = fields.flatMap(([x, y], field) =>
  [
    ["red", -1],
    ["blue", 1],
  ].map(([player, side]) => ({ x, y, player, side, id: `${player}-${field}` })),
);
const STATS = {
  MaxHealth: 200,
  Health: 200,
  AttackDamage: 9,
  AttackSpeed: 1,
  MoveSpeed: 3,
  Radius: 0.5,
  SightRange: 10,
};
const RANKS = [
  [12.5, 0.5],
  [18.75, 6],
];
const clash = {
  Name: "Clash",
  Packs: ["skirmish"],
  Map: { Width: 400, Height: 400 },
  Victory: "None",
  Players: [{ Name: "red" }, { Name: "blue" }],
  Placements: armies.flatMap(({ x, y, player, side, id }) =>
    RANKS.map(([distance, AttackRange], rank) => ({
      Controller: "Soldier",
      InstanceId: `${id}-${rank}`,
      Player: player,
      Position: [x + side * distance, y + (side > 0 ? 0.3 : 0)],
      Count: 250,
      Columns: 5,
      Spacing: 1.25,
      AttributeOverrides: { ...STATS, AttackRange },
    })),
  ),
  Commands: armies.map(({ x, y, player, side, id }) => ({
    Tick: 0,
    Player: player,
    Units: [`${id}-0`, `${id}-1`],
    Ability: "Ability.Movement.AttackMove",
    Target: [x - side * 30, y],
  })),
};

/** Runs in the page. Reading a pixel back makes the browser finish drawing. */
function timePainting() {
  const { field } = window;
  const { units, camera, pens } = field;
  const circles = () => {
    pens.action.clearRect(0, 0, camera.width, camera.height);
    for (let row = 0; row < units.count; row++) {
      pens.action.fillStyle = field.palette.ofPlayer(units.lookOf(row).owner);
      pens.action.beginPath();
      pens.action.arc(...camera.toPixel(units.middleOf(row)), camera.scale / 2, 0, 2 * Math.PI);
      pens.action.fill();
    }
  };
  const times = [[], []];
  for (let go = 0; go < 41; go++) {
    [() => field.paint(performance.now()), circles].forEach((draw, which) => {
      const start = performance.now();
      draw();
      pens.action.getImageData(0, 0, 1, 1);
      times[which].push(performance.now() - start);
    });
  }
  return times.map((all) => all.sort((a, b) => a - b)[20]);
}

/** Runs in the page: what it manages over three seconds of play. */
async function countFrames() {
  const [first, start, gaps] = [window.field.panels.tick, performance.now(), []];
  for (let last = start; last - start < 3000;) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  const ticks = window.field.panels.tick - first;
  return [gaps.length / 3, Math.max(...gaps), ticks / 3].map(Math.round);
}

test("drawing", async (t) => {
  write("clash.yaml", JSON.stringify(clash));
  run("run clash.yaml --ticks 600 --record clash.replay");
  const browser = await launch();
  const screen = await open(t, browser, "view clash.replay");
  t.after(() => browser.close());
  await screen.pause();
  for (const [name, scale] of [
    ["whole map", 0],
    ["smallest shapes", 6],
    ["health bars", 8],
    ["close", 24],
  ]) {
    await screen.until(
      ({ camera }, scale) =>
        camera.centreOn([scale > 8 ? 150 : 200, scale > 8 ? 150 : 100], scale) ?? true,
      scale,
    );
    await screen.seek(50);
    await screen.button("Play").click();
    const [frames, longest, ticks] = await screen.page.evaluate(countFrames);
    await screen.pause();
    await screen.shoot(`clash-${scale}`);
    const [ours, baseline] = await screen.page.evaluate(timePainting);
    const count = await screen.until(({ units }) => units.count);
    console.log(
      `${name}, ${count} units: a paint takes ${ours.toFixed(1)} ms, ${(ours / baseline).toFixed(2)}x the baseline.`,
      `${frames} frames and ${ticks} ticks a second; the longest gap is ${longest} ms.`,
    );
  }
});
