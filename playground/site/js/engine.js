// The page's end of a worker.

/** @import { Reply, Requests } from "./protocol.js" */

const compiled = fetch(new URL("../backstop.wasm", import.meta.url), { cache: "no-cache" }).then(async (response) => {
  if (!response.ok) throw new Error("backstop.wasm is missing. Build it with playground/serve.");
  return WebAssembly.compile(await response.arrayBuffer());
});

/** An instance of the engine. Each scene gets a new one, so a scene that fails leaves the last one untouched. */
export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {((reply: Reply<any>) => void)[]} */
  #waiting = [];
  /** @type {string | null} */
  #closedBecause = null;

  static async start() {
    return new Engine(await compiled);
  }

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => this.close("The engine could not be started. Is the server still running?");
    this.#worker.postMessage(module);
  }

  /**
   * @template {keyof Requests} K
   * @param {K} kind
   * @param {Requests[K][0]} argument
   * @param {Uint8Array} [bytes]
   * @returns {Promise<Requests[K][1]>}
   */
  ask(kind, argument, bytes) {
    if (this.#closedBecause !== null) return Promise.reject(new Error(this.#closedBecause));
    this.#worker.postMessage({ kind, argument, bytes });
    return new Promise((resolve, reject) => {
      this.#waiting.push((reply) => ("Err" in reply ? reject(new Error(reply.Err)) : resolve(reply.Ok)));
    });
  }

  /** Stops it at once, even in the middle of a step. Whatever waits for it fails with the reason. */
  close(reason = "") {
    this.#closedBecause = reason;
    this.#worker.terminate();
    for (const settle of this.#waiting.splice(0)) settle({ Err: reason });
  }
}
