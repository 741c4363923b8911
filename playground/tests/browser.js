// Starts the server and Chromium, and drives the page as a visitor does.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @typedef {{ name: string, hash: string, frames: number[][][], rays?: number[][] }} Trace */

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** In milliseconds. It is long, because the machine may be busy. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

/** @param {string} path */
export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The playground on a free port, and a browser. */
export async function start() {
  const server = spawn(fromRoot("playground/serve"), ["0"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = String(greeting).match(/http:[^)]*/)?.[0] ?? assert.fail("playground/serve failed");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const stop = async () => {
    await browser.close();
    server.kill();
  };
  return { address, browser, stop };
}

/**
 * Runs the desktop's `replay --hash` on a file.
 * @type {(contents: string | Buffer, name?: string) => { traces: Trace[], message: string }}
 */
export function replay(contents, name = "scene.json") {
  const cwd = mkdtempSync(join(tmpdir(), "backstop-"));
  writeFileSync(join(cwd, name), contents);
  const program = process.env.REPLAY ?? fromRoot("target/debug/examples/replay");
  const { stdout, stderr, error } = spawnSync(program, ["--hash", name], { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  rmSync(cwd, { recursive: true });
  if (error) throw error;
  const traces = stdout.split("\n").filter(Boolean);
  return { traces: traces.map((line) => JSON.parse(line)), message: stderr.replace(/^error: /, "").trim() };
}

export class Visitor {
  /**
   * Uncaught errors, complaints of the browser, and requests to anywhere else.
   * @type {string[]}
   */
  faults = [];

  /**
   * Scenes open paused, as they do for a visitor who asks for less motion.
   * @type {(browser: Browser, address: string, options: BrowserContextOptions) => Promise<Visitor>}
   */
  static async arrive(browser, address, options) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ reducedMotion: "reduce", permissions, ...options });
    context.setDefaultTimeout(PATIENCE);
    const visitor = new Visitor(await context.newPage(), address);
    await visitor.opening(() => visitor.page.goto(address));
    return visitor;
  }

  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.context().on("request", (request) => request.url().startsWith(address) || this.faults.push(request.url()));
  }

  /**
   * Does something that opens a scene, and waits for that to be shown.
   * @param {() => Promise<unknown>} act
   */
  async opening(act) {
    await this.page.evaluate(() => document.querySelector("#title")?.replaceChildren());
    await act();
    await this.page.waitForSelector("#title:not(:empty):not(:text('Loading'))", { state: "attached" });
    await this.settle();
  }

  /** @param {string} id */
  demo(id) {
    return this.follow(`#demo=${id}`);
  }

  /** @param {string} fragment */
  follow(fragment) {
    return this.opening(() => this.setAddress(fragment));
  }

  /** @param {string} fragment */
  setAddress(fragment) {
    return this.page.evaluate((hash) => {
      history.replaceState(null, "", location.pathname);
      location.hash = hash;
    }, fragment);
  }

  /** @type {(contents: string | Buffer, name?: string) => Promise<void>} */
  choose(contents, name = "scene.json") {
    return this.page.setInputFiles("#file", { name, mimeType: "application/json", buffer: Buffer.from(contents) });
  }

  /** @param {string | Buffer} contents */
  open(contents) {
    return this.opening(() => this.choose(contents));
  }

  /** Waits until the page is paused, and shows all that it has been asked to. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await this.page.waitForSelector("#stage[data-state=paused]:not(.waiting)");
  }

  /** @param {number} share of the timeline */
  async seek(share) {
    await this.page.fill("#timeline", String(Math.round(1000 * share)));
    await this.settle();
  }

  /** @param {number} count */
  async step(count) {
    for (let taken = 0; taken < Math.abs(count); taken++) await this.page.keyboard.press(count > 0 ? "." : ",");
    await this.settle();
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).first().textContent()) ?? "";
  }

  /** Those of the panes in view. */
  hashes() {
    return this.page.locator(".hash:visible").allTextContents();
  }

  async steps() {
    const counters = await this.page.locator(".counters:visible").allTextContents();
    return counters.map((text) => Number(text.split(" ")[1].replaceAll(",", "")));
  }

  /** Waits for an error, and dismisses it. */
  async error() {
    const message = await this.text("#notice[data-kind=error]:visible p");
    await this.page.click("#notice button");
    return message;
  }

  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#save")]);
    return readFileSync(await download.path(), "utf8");
  }

  /**
   * The page's pixel that is so far from the middle of the first pane.
   * @type {(right?: number, down?: number) => Promise<[number, number]>}
   */
  async pixel(right = 0, down = 0) {
    const box = (await this.page.locator(".pane canvas").first().boundingBox()) ?? assert.fail("there is no pane");
    return [box.x + box.width / 2 + right, box.y + box.height / 2 + down];
  }

  /** What a canvas shows, as text to compare. */
  picture(selector = ".pane canvas") {
    return this.page.$eval(selector, (canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
  }
}
