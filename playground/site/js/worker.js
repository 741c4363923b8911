// Runs the engine on a thread of its own, so that no scene can freeze the page.

/** @import { Frame, Reply, Requests } from "./protocol.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(buffer: number, length: number) => void} resize
 * @property {(buffer: number) => number} address
 * @property {(buffer: number) => number} length
 * @property {() => void} call
 */

const [JSON_BUFFER, BYTES_BUFFER] = [0, 1];
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {Promise<Exports>} */
let instance;

/** @type {(engine: Exports, index: number) => Uint8Array<ArrayBuffer>} */
function buffer(engine, index) {
  return new Uint8Array(engine.memory.buffer, engine.address(index) >>> 0, engine.length(index));
}

/**
 * @template {keyof Requests} K
 * @param {Exports} engine
 * @param {K} kind
 * @param {Requests[K][0]} argument
 * @returns {Requests[K][1]}
 */
function call(engine, kind, argument, bytes = new Uint8Array()) {
  for (const [index, contents] of [encoder.encode(JSON.stringify({ [kind]: argument })), bytes].entries()) {
    engine.resize(index, contents.length);
    buffer(engine, index).set(contents);
  }
  engine.call();
  /** @type {Reply<Requests[K][1]>} */
  const reply = JSON.parse(decoder.decode(buffer(engine, JSON_BUFFER)));
  if ("Err" in reply) throw new Error(reply.Err);
  return reply.Ok;
}

/** @type {(engine: Exports, request: Requests["frame"][0]) => Frame} */
function frame(engine, { milliseconds, ...request }) {
  const deadline = performance.now() + milliseconds;
  let shortOfIt;
  do shortOfIt = call(engine, "approach", request.time);
  while (shortOfIt !== null && performance.now() < deadline);
  const time = shortOfIt ?? request.time;
  const view = call(engine, "view", { ...request, time });
  return { ...view, time, pixels: buffer(engine, BYTES_BUFFER).slice() };
}

// The first message is the compiled module. Each of the others gets a reply, in order.
onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    instance = WebAssembly.instantiate(data).then(({ exports }) => /** @type {Exports} */ (exports));
    return;
  }
  try {
    const [engine, { kind, argument, bytes }] = [await instance, data];
    postMessage({ Ok: kind === "frame" ? frame(engine, argument) : call(engine, kind, argument, bytes) });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const stopped = error instanceof WebAssembly.RuntimeError;
    postMessage({ Err: stopped ? `The engine has stopped, and may have run out of memory (${message}).` : message });
  }
};
