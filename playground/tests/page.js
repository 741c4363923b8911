// Runs all the tests in one browser.

import assert from "node:assert/strict";
import { after, afterEach, describe } from "node:test";
import { DESKTOP, PHONE, Visitor, start } from "./browser.js";
import { testFiles } from "./files.js";
import { testGallery } from "./gallery.js";
import { testPhone, testPlay } from "./play.js";

const { address, browser, stop } = await start();
const desktop = await Visitor.arrive(browser, address, DESKTOP);
const phone = await Visitor.arrive(browser, address, PHONE);

describe("the playground", () => {
  afterEach(() => assert.deepEqual([...desktop.faults.splice(0), ...phone.faults.splice(0)], []));
  after(stop);
  testGallery(desktop);
  testPlay(desktop);
  testFiles(desktop);
  testPhone(phone);
});
