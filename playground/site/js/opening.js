// Opens a scene or a game in a new engine.

import { Engine } from "./engine.js";
import { MAX_BYTES, TOO_LARGE } from "./link.js";

/** @import { Framing } from "./camera.js" */
/** @import { Knobs, Summary } from "./protocol.js" */
/** @typedef {{ name: string, bytes: Uint8Array, choice?: number, pair?: boolean }} SceneFile */

/**
 * Something to play.
 * @typedef {object} Subject
 * @property {{ file: SceneFile } | { case: string } | { game: string }} source
 * @property {string} [id] in the gallery
 * @property {string} [title] if not the scene's own name
 * @property {string} [watch] what to look at
 * @property {Framing} [framing]
 * @property {Partial<Knobs>} [beside] how a second pane differs, if it opens with one
 * @property {number} [speed]
 * @property {string[]} [layers] those that it opens with
 */

/** The seconds that a file may take to load and to take each scene's first step. */
const PATIENCE = 20;

/** @type {Engine | null} */
let latest = null;

/**
 * Calls off any opening that is still under way.
 * @type {(source: Subject["source"]) => Promise<{ engine: Engine, summary: Summary }>}
 */
export async function load(source) {
  const engine = await Engine.start();
  latest?.close();
  latest = engine;
  const name = "file" in source ? source.file.name : "this";
  const slow = `${name}: it takes over ${PATIENCE} seconds to begin, which is too slow to play here; use replay`;
  const timer = setTimeout(() => engine.close(slow), 1000 * PATIENCE);
  try {
    return { engine, summary: await request(engine, source) };
  } catch (error) {
    engine.close();
    throw error;
  } finally {
    clearTimeout(timer);
    if (latest === engine) latest = null;
  }
}

/** @type {(engine: Engine, source: Subject["source"]) => Promise<Summary>} */
function request(engine, source) {
  if ("case" in source) return engine.ask("openCase", source.case);
  if ("game" in source) return engine.ask("openGame", source.game);
  const { name, bytes, choice = null, pair = false } = source.file;
  return engine.ask("openFile", { name, choice, pair }, bytes);
}

/**
 * Its size is checked before it is read.
 * @type {(name: string, contents: Blob) => Promise<SceneFile>}
 */
export async function readFile(name, contents) {
  if (contents.size > MAX_BYTES) throw new Error(`${name}: ${TOO_LARGE}`);
  return { name, bytes: new Uint8Array(await contents.arrayBuffer()) };
}
