// Settings, time, hands and layers. Whatever a visitor does, the saved scene must do in `replay`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { replay } from "./browser.js";

/** @import { Visitor } from "./browser.js" */

/** @type {(position: number[], keys?: object) => object} */
const ball = (position, keys) => ({ type: "dynamic", position, shapes: [{ kind: "circle", radius: 1 }], ...keys });

/** A ball in the middle of a room, with no gravity. */
const ROOM = {
  name: "room",
  steps: 10,
  bodies: [
    {
      type: "static",
      shapes: [
        {
          kind: "chain",
          loop: true,
          points: [
            [-5, -5],
            [5, -5],
            [5, 5],
            [-5, 5],
          ],
        },
      ],
    },
    ball([0, 0]),
  ],
};

/**
 * Saves the scene, checks that `replay` ends with the hashes in view, and gives the first pane's last frame.
 * @param {Visitor} visitor
 */
async function replayed(visitor) {
  await visitor.seek(1);
  const saved = await visitor.save();
  const { traces, message } = replay(saved);
  assert.equal(message, "");
  assert.deepEqual(
    await visitor.hashes(),
    traces.map(({ hash }) => hash),
  );
  return { scene: JSON.parse(saved), end: traces[0].frames[traces[0].frames.length - 1] };
}

/** @param {Visitor} visitor */
async function viewOf(visitor) {
  const { page } = visitor;
  await page.evaluate(() => history.replaceState(null, "", location.pathname));
  await page.click("#share");
  await page.waitForFunction(() => location.hash.includes("view="));
  await page.click("#notice button");
  return (new URLSearchParams(new URL(page.url()).hash.slice(1)).get("view") ?? "").split(",").map(Number);
}

/** @param {Visitor} visitor */
export function testPlay(visitor) {
  const { page } = visitor;
  const knob = (/** @type {string} */ selector, pane = "A") => page.locator(`#knobs [data-pane=${pane}] ${selector}`);

  test("a file plays to its last step and stops there, with the desktop's hash", async () => {
    const file = JSON.stringify({ ...ROOM, gravity: [-0, -10] }).replace("[0,-10]", "[-0.0,-10]");
    await visitor.open(file);
    await page.selectOption("#speed", "0.25");
    await page.click("#play");
    await page.waitForSelector(".counters:has-text('step 10 ')");
    await visitor.settle();
    assert.deepEqual(await visitor.hashes(), [replay(file).traces[0].hash]);
  });

  test("stepping back and rewinding give the same worlds again, whatever is shown", async () => {
    await visitor.demo("wrecking-ball");
    await visitor.seek(0.15);
    const [hashes, pictures] = [await visitor.hashes(), new Set([await visitor.picture()])];
    await visitor.step(3);
    assert.deepEqual(await visitor.steps(), [111]);
    await visitor.step(-3);
    assert.deepEqual(await visitor.hashes(), hashes);
    for (const layer of ["#contacts", "#paths", "#impacts", "#loads"]) {
      await page.click(layer);
      await visitor.settle();
      pictures.add(await visitor.picture());
    }
    assert.equal(pictures.size, 5);
    await visitor.seek(0.02);
    await visitor.seek(0.15);
    assert.deepEqual(await visitor.hashes(), hashes);
  });

  test("settings change in mid-run, in one pane alone, and replay", async () => {
    const commands = [{ step: 30, body: 1, velocity: [600, 0], spin: 0 }];
    await visitor.open(JSON.stringify({ ...ROOM, steps: 40, commands }));
    await page.check("#split");
    await visitor.seek(0.25);
    await knob("select").selectOption({ label: "120 Hz" });
    await knob("[name=substep]").uncheck();
    await knob("[name=impacts]").fill("7");
    await knob("[name=work]").fill("5000");
    await knob("[name=work]").blur();
    await visitor.settle();
    const { scene, end } = await replayed(visitor);
    assert.deepEqual(await visitor.steps(), [70, 40]);
    assert.equal(scene[0].commands[0].step, 50);
    const settings = { strategies: ["sweep", "speculative", "depenetration"], impact_budget: 7, work_budget: 5000 };
    assert.deepEqual(scene[0].actions.at(-1), { step: 10, do: { settings } });
    assert.deepEqual(scene[1].settings, { strategies: ["depenetration"] });
    assert.ok(Math.abs(end[0][0] - 4) < 0.05);
  });

  test("a mouse throws a body and shoots, and a new move forgets what was rewound", async () => {
    await visitor.open(JSON.stringify(ROOM));
    await page.mouse.move(...(await visitor.pixel()));
    await page.mouse.down();
    for (const pixels of [10, 20, 30]) {
      await page.mouse.move(...(await visitor.pixel(0, -pixels)));
      await visitor.step(2);
    }
    await page.mouse.up();
    await visitor.step(1);
    const [[, height, , , upwards]] = (await replayed(visitor)).end;
    assert.ok(height > 0.5 && upwards > 2, `${height} ${upwards}`);

    await visitor.seek(0.2);
    await page.check("#shoot");
    await page.mouse.move(...(await visitor.pixel(100, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await visitor.pixel(50, 0)));
    await page.mouse.up();
    await page.getByLabel("Drag", { exact: true }).check();
    const { scene, end } = await replayed(visitor);
    assert.deepEqual([scene.bodies[2].from_step, scene.bodies[2].velocity], [2, [-150, 0]]);
    assert.deepEqual(scene.actions.at(-1), { step: 2, do: "release" });
    assert.ok(end[0][0] < -0.5);
  });

  test("the keyboard drags, shoots, pans and zooms, and so does the mouse", async () => {
    await visitor.open(JSON.stringify(ROOM));
    await page.locator(".pane canvas").first().focus();
    for (const key of ["Enter", "ArrowRight", "ArrowRight", ".", ".", "Enter", "f"]) {
      await page.keyboard.press(key);
      await visitor.settle();
    }
    const { scene, end } = await replayed(visitor);
    assert.ok(scene.bodies.length === 3 && end[0][0] > 0.3);
    const [, , width] = await viewOf(visitor);
    await page.locator(".pane canvas").first().focus();
    for (const key of ["Shift+ArrowRight", "+"]) await page.keyboard.press(key);
    const byKeys = await viewOf(visitor);
    assert.ok(byKeys[0] > 0 && byKeys[2] < width);
    await page.mouse.move(...(await visitor.pixel(-150, 150)));
    await page.mouse.down();
    await visitor.settle();
    await page.mouse.move(...(await visitor.pixel(0, 150)));
    await page.mouse.up();
    await page.mouse.wheel(0, 200);
    await visitor.settle();
    const byMouse = await viewOf(visitor);
    assert.ok(byMouse[0] < 0 && byMouse[2] > byKeys[2]);
  });

  test("it shows the energy, and a declaration to copy", async () => {
    await visitor.open(JSON.stringify({ name: "", steps: 9, bodies: [ball([0, 0], { velocity: [10, 0] })] }));
    const empty = await visitor.picture("#work canvas");
    await visitor.seek(1);
    // Half of pi kilograms times the square of 10 m/s.
    assert.equal(await visitor.text("#energy b"), "157 J");
    assert.ok((await visitor.picture("#work canvas")) !== empty);
    await page.locator(".needs button").first().click();
    await page.click("#notice button");
    const declaration = "type Level = world_type! { bodies: 1, shapes: 1, contacts: 1, corners: 1, pairs: 1 };";
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), declaration);
    assert.match(await visitor.text(".ram"), /^[1-4]\.\d KiB$/);
  });
}

/** @param {Visitor} visitor */
export function testPhone(visitor) {
  const { page } = visitor;
  /** @type {(...moments: number[][][]) => Promise<void>} each moment lists the fingers' offsets from the middle */
  const touch = async (...moments) => {
    const session = await page.context().newCDPSession(page);
    for (const [index, fingers] of [...moments, []].entries()) {
      const pixels = await Promise.all(fingers.map((offset) => visitor.pixel(...offset)));
      const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(([x, y], id) => ({ x, y, id })) });
      await visitor.step(2);
    }
  };

  test("on a phone, every control fits, and fingers drag, shoot and pinch", async () => {
    const misfits = await page.$$eval("button, select, label, canvas, #timeline", (elements) => {
      const boxes = elements
        .filter((element) => element.checkVisibility())
        .map((element) => element.getBoundingClientRect());
      return boxes.filter(({ left, right, width, height }) => left < 0 || right > 360 || Math.min(width, height) < 32);
    });
    assert.deepEqual(misfits, []);
    await visitor.open(JSON.stringify(ROOM));
    await touch([[0, 0]], [[0, -40]]);
    await page.tap("#shoot");
    await touch([[0, 0]]);
    const { scene, end } = await replayed(visitor);
    assert.ok(end[0][1] > 0.5 && scene.bodies.length === 3);
    const [, , width] = await viewOf(visitor);
    await touch(
      [
        [-40, 0],
        [40, 0],
      ],
      [
        [-80, 0],
        [80, 0],
      ],
    );
    assert.ok(Math.abs((await viewOf(visitor))[2] - width / 2) < 0.1);
  });

  test("on a phone, the menu opens a game and the pad plays it", async () => {
    await visitor.opening(() => page.selectOption("#picker", "pinball"));
    await page.tap("#pad [value=ArrowLeft]");
    assert.equal(await page.isChecked("#scripted"), false);
  });
}
