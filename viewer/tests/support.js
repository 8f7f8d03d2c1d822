// Starts tercio and a browser, and works the page as a person would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BUILT = resolve(
  process.env.TERCIO_BUILD ?? fileURLToPath(new URL("../../target/debug", import.meta.url)),
);
const FOLDER = mkdtempSync(join(tmpdir(), "tercio-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function write(name, text) {
  writeFileSync(join(FOLDER, name), text);
}

export function run(line, program = "tercio") {
  return execFileSync(join(BUILT, program), line.split(" "), { cwd: FOLDER, encoding: "utf8" });
}

/** Starts a command that ends with the test, and gives the lines that it prints. */
export function start(test, line, program = "tercio") {
  const child = spawn(join(BUILT, program), line.split(" "), { cwd: FOLDER });
  test.after(() => child.kill());
  const [lines, notes] = [child.stdout, child.stderr].map((stream) =>
    createInterface(stream)[Symbol.asyncIterator](),
  );
  return { lines, notes, exit: once(child, "exit") };
}

/** Opens a command's page. The test fails if the page logs an error, or asks any other server. */
export async function open(test, browser, line, program) {
  const command = start(test, `${line} --no-open`, program);
  let address = "";
  while (!address.startsWith("http")) {
    const next = await command[line.includes("--play") ? "notes" : "lines"].next();
    address = next.value ?? assert.fail(`${line}: ${(await command.notes.next()).value}`);
  }
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.locator("h1").waitFor();
  await page.evaluate(async () => (window.field = (await import("./main.js")).page.field));
  return new Screen(page, command);
}

class Screen {
  constructor(page, command) {
    Object.assign(this, { page, command, mouse: page.mouse, keyboard: page.keyboard });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name) {
    return this.page.getByRole("region", { name });
  }

  /** Waits until a function of the page's `Field` gives something true. */
  async until(test, argument) {
    const probe = await this.page.evaluateHandle(`(${test})`);
    for (
      const deadline = Date.now() + 40_000;
      Date.now() < deadline;
      await this.page.waitForTimeout(50)
    ) {
      const result = await probe.evaluate(
        (test, argument) => test(window.field, argument),
        argument,
      );
      if (result) return result;
    }
    assert.fail(`never true: ${test}`);
  }

  /** Each unit that is drawn, with its kind's name. */
  units(kind, owner) {
    const all = this.until(({ units, setup }) =>
      [...units.x.keys()].map((row) => ({
        id: units.words[row * 3],
        kind: setup.kinds[units.lookOf(row).kind].name,
        owner: units.lookOf(row).owner,
        at: units.middleOf(row),
      })),
    );
    return all.then((units) =>
      units.filter((it) => (kind ?? it.kind) === it.kind && (owner ?? it.owner) === it.owner),
    );
  }

  async pixelOf(point) {
    const [x, y] = await this.until(({ camera }, point) => camera.toPixel(point), point);
    const box = await this.page.locator("#action").boundingBox();
    return [box.x + x, box.y + y];
  }

  async click(point, button = "left") {
    await this.mouse.click(...(await this.pixelOf(point)), { button });
  }

  async drag(from, to) {
    await this.mouse.move(...(await this.pixelOf(from)));
    await this.mouse.down();
    await this.mouse.move(...(await this.pixelOf(to)), { steps: 2 });
    await this.mouse.up();
  }

  async zoom(point, factor) {
    const before = await this.until(({ camera }) => camera.scale);
    await this.mouse.move(...(await this.pixelOf(point)));
    await this.mouse.wheel(0, -500 * Math.log(factor));
    await this.until(({ camera }, before) => camera.scale !== before, before);
  }

  async seek(tick) {
    await this.page.getByRole("slider", { name: "Timeline" }).fill(String(tick));
    await this.until(({ panels }, tick) => panels.tick === tick, tick);
  }

  async pause() {
    await this.button("Pause").click();
    await this.until(({ panels, needsPaint }) => !panels.isPlaying && !needsPaint);
  }

  /** With SCREENSHOTS set to a folder, saves a picture there. */
  async shoot(name) {
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
