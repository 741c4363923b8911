// The gallery: each scene is the desktop's, bit for bit, and each game can be played.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GALLERY } from "../site/scenes/gallery.js";
import { fromRoot, replay } from "./browser.js";

/** @import { Trace, Visitor } from "./browser.js" */

/** @type {(trace: Trace) => number[][]} */
const end = (trace) => trace.frames[trace.frames.length - 1];

/**
 * What a scene's line tells the visitor to watch, as a test of each pane's trace.
 * @type {Record<string, (a: Trace, b: Trace) => boolean>}
 */
const CLAIMS = {
  "thin-walls": (a, b) => {
    const through = (/** @type {Trace} */ trace) =>
      end(trace).filter(([x, y]) => Math.hypot(x, y) > 2.6 && y < 0).length;
    return through(a) === 0 && through(b) > 36;
  },
  "wrecking-ball": (a) => a.frames.every((frame) => Math.hypot(frame[16][0], frame[16][1] - 9.4) < 8.02),
  bridge: (a) => a.frames[499][10][1] > -2.5 && end(a)[10][1] < -2.5,
  cradle: (a) => a.frames.slice(0, 120).every((frame) => frame.slice(1, 4).every(([, y]) => y < 0.01)),
  ragdolls: (a) => end(a).every(([x]) => x < 5),
  car: (a) => a.frames.some(([[x]]) => x > 5),
  ray: (a, b) => [a, b].every(({ rays }) => Math.abs((rays?.[0][0] ?? NaN) + 0.1) < 0.01),
  projectile: (a, b) => end(a)[0][0] < 0 && end(b)[0][0] > 0,
  character: (a, b) => [a, b].every((trace) => end(trace)[0][1] > 0),
  flipper: (a, b) => end(a)[1][4] > 0 && end(b)[1][4] < 0,
  stack: (a, b) => end(a)[4][1] > 2.22 && end(b)[4][1] < 2.2,
};

/** @param {Visitor} visitor */
export function testGallery(visitor) {
  const { page } = visitor;
  const demos = Object.values(GALLERY).flat();

  test("the gallery has every case of compare", () => {
    const names = readFileSync(fromRoot("examples/compare/cases.rs"), "utf8").matchAll(/name: "(.*)"/g);
    const shown = demos.flatMap(({ source }) => ("case" in source ? [source.case] : []));
    assert.deepEqual(shown, Array.from(names, ([, name]) => name).sort());
  });

  for (const { id, watch } of demos.filter(({ source }) => !("game" in source))) {
    test(`${id} shows what it says, and ends with the desktop's hash`, async () => {
      await visitor.demo(id);
      assert.equal(await visitor.text("#watch"), watch);
      await visitor.seek(1);
      const { traces, message } = replay(await visitor.save());
      assert.equal(message, "");
      assert.deepEqual(
        await visitor.hashes(),
        traces.map(({ hash }) => hash),
      );
      if (id in CLAIMS) assert.ok(CLAIMS[id](traces[0], traces[1]));
    });
  }

  for (const [id, key] of Object.entries({
    pinball: "ArrowLeft",
    platformer: "ArrowUp",
    racer: "ArrowUp",
    catapult: "Space",
  })) {
    test(`${id} obeys its keys, and rewinds`, async () => {
      await visitor.demo(id);
      await page.locator(".pane canvas").first().press("ArrowDown");
      assert.equal(await page.isChecked("#scripted"), false);
      await visitor.step(12);
      const idle = await visitor.picture();
      await visitor.seek(0.5);
      await page.locator(".pane canvas").first().focus();
      await page.keyboard.down(key);
      await visitor.step(6);
      await page.keyboard.up(key);
      const played = await visitor.picture();
      assert.ok(played !== idle);
      await visitor.seek(0);
      await visitor.seek(1);
      assert.deepEqual(await visitor.steps(), [12]);
      assert.ok((await visitor.picture()) === played);
    });
  }
}
