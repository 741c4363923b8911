// Opening, editing, saving and sharing, with good files and bad.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { replay } from "./browser.js";

/** @import { Visitor } from "./browser.js" */

const BALL = { type: "dynamic", shapes: [{ kind: "circle", radius: 0.5 }] };
const MAP = { kind: "tiles", cell: [1, 1], rows: ["####", "#../"], legend: { "#": [1, 1], "/": [0, 1] } };
const GOOD = {
  name: "good",
  steps: 40,
  gravity: [0, -10],
  bodies: [{ type: "static", position: [-2, -2], shapes: [MAP] }, BALL],
};
/** A link of the first release that had them. It is never made again. */
const FIRST_LINK =
  "#view=0,0,10,10&scene1=eJwtjcFqwzAQBX8lvPMmKIT0sL8SRFCttbPYlo1222KM_j0E9zoMMztKmgWMXqv5adIygmAuq4G_AmGo6Vd9Az8Cna8hEkzctQwG3mFek8ugYuAH7E9kRWyE7yUfbIdv66eft5Jm7UDo6zI_PwfwLRDsldZ_ddSSwei0dpOAUFPWHwOHy73FFgmpc13KIR-FKyEvYFSZJJmgxfYG3uZFuQ";

/** @type {(keys: object) => string} */
const varied = (keys) => JSON.stringify({ ...GOOD, ...keys }, null, 1);

/** @param {Visitor} visitor */
export function testFiles(visitor) {
  const { page } = visitor;

  test("an array, indented, with a byte order mark, Windows line ends and 40.0 for a count, opens", async () => {
    const file = `\ufeff[${varied({})},\n${varied({ name: "other", gravity: [1, -9] })}]`;
    const saved = file.replaceAll('"steps": 40', '"steps": 40.0').replaceAll("\n", "\r\n");
    const { traces } = replay(saved);
    await visitor.open(saved);
    await visitor.seek(1);
    assert.deepEqual(await visitor.hashes(), [traces[0].hash]);
    await visitor.opening(() => page.selectOption("#choice", { index: 1 }));
    await visitor.seek(1);
    assert.deepEqual([await visitor.text("#title"), await visitor.hashes()], ["other", [traces[1].hash]]);
  });

  test("a bad scene gets the message of replay, and the last good one stays", async () => {
    await visitor.open(varied({}));
    const files = [
      "",
      Buffer.from(`\ufeff${varied({})}`, "utf16le"),
      varied({}).slice(0, 99),
      varied({ steps: 2.5 }),
      varied({ dt: 9 }),
      varied({ commands: [{ step: 39, body: 1, velocity: [1e30, 0], spin: 0 }] }),
      `[${varied({})}, ${varied({ bodies: [{ ...BALL, shapes: [{ kind: "circle", radius: -1 }] }] })}]`,
      JSON.stringify({ ...GOOD, bodies: Array(12_001).fill(BALL) }),
    ];
    for (const file of files) {
      await visitor.choose(file);
      assert.equal(await visitor.error(), replay(file).message);
    }
    await visitor.seek(1);
    assert.deepEqual(await visitor.hashes(), [replay(varied({})).traces[0].hash]);
  });

  test("a scene is pasted and edited, and names stay text", async () => {
    const name = '<img src="x"><script>1</script>';
    await page.evaluate((text) => navigator.clipboard.writeText(text), `[${varied({ name })}, ${varied({ name })}]`);
    await visitor.opening(() => page.locator(".pane canvas").first().press("Control+v"));
    assert.equal(await visitor.text("#title"), name);
    await page.click("#edit");
    await page.waitForSelector("#editor[open]");
    const text = await page.inputValue("textarea");
    await page.fill("textarea", text.replace('"steps"', '"<img>"'));
    await page.click("#run");
    assert.equal(
      await visitor.text(".fault:not(:empty)"),
      replay(text.replace('"steps"', '"<img>"'), "editor").message,
    );
    assert.equal(await page.locator("main img, dialog img, body script").count(), 0);
    await page.fill("textarea", text.replace('"steps": 40', '"steps": 7'));
    await visitor.opening(() => page.click("#run"));
    await visitor.seek(1);
    assert.deepEqual(await visitor.steps(), [7]);
  });

  test("a link opens both panes as they were", async () => {
    await visitor.demo("projectile");
    await visitor.seek(1);
    const hashes = await visitor.hashes();
    await page.click("#share");
    await page.click("#notice button");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto("about:blank");
    await visitor.opening(() => page.goto(link));
    await visitor.seek(1);
    assert.deepEqual(await visitor.hashes(), hashes);
  });

  test("the first release's link opens, and a bad one says why", async () => {
    await visitor.follow(FIRST_LINK);
    assert.deepEqual(JSON.parse(await visitor.save()).settings, { strategies: ["sweep"] });
    const tooLarge = deflateSync(Buffer.alloc(65 << 20, " "), { level: 1 }).toString("base64url");
    const links = { [FIRST_LINK.slice(0, -9)]: /cut short/, "#scene9=x": /too new/, [`#scene1=${tooLarge}`]: /64 MiB/ };
    for (const [link, message] of Object.entries(links)) {
      await visitor.setAddress(link);
      assert.match(await visitor.error(), message);
    }
    assert.equal(await visitor.text("#title"), "first link");
  });

  test("a file past the limit is refused unread", async () => {
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(65).fill(new Blob([new Uint8Array(1 << 20)])), "large.json"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    assert.equal(await visitor.error(), "large.json: the playground opens at most 64 MiB");
  });

  test("a scene that is too slow leaves the page alive, and another replaces it", async () => {
    // Thousands of bodies in one place, from the second step on, take a very long step.
    await visitor.open(JSON.stringify({ ...GOOD, bodies: Array(11_000).fill({ ...BALL, from_step: 1 }) }));
    await page.fill("#timeline", "1000");
    await page.waitForSelector("#busy");
    await visitor.demo("ray");
    await page.waitForSelector("#busy", { state: "hidden" });
  });
}
