// Links to scenes. They are stored data: a link that a release has made must open in every later one, so a new
// encoding takes a new key, and the old key is still read.
//
//   #scene1=DATA   a scene file, compressed as a zlib stream, in base64url
//   &view=X,Y,W,H  the middle, the width and the height of the view, in metres
//   &pair          the file's first two scenes are shown side by side
//   #demo=ID       a scene of the gallery

/** @import { Framing } from "./camera.js" */
/** @typedef {{ bytes: Uint8Array<ArrayBuffer>, framing?: Framing, pair: boolean }} Shared */

/** The most bytes in a file or a link's scene. */
export const MAX_BYTES = 64 << 20;
export const TOO_LARGE = `the playground opens at most ${MAX_BYTES >> 20} MiB`;
/** Browsers drop an address of twice this many characters. */
const MAX_LINK = 1_000_000;

/** @type {(text: string, framing: Framing, pair: boolean) => Promise<string>} */
export async function toFragment(text, framing, pair) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((bytes.length * 4) / 3 > MAX_LINK) throw new Error("This scene is too large for a link. Save it as a file.");
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const view = framing.map((metres) => Number(metres.toFixed(3))).join(",");
  // The data comes last, so that a link that has been cut short fails its checksum.
  return `#view=${view}${pair ? "&pair" : ""}&scene1=${data}`;
}

/**
 * The scene in a link, unless it has none.
 * @type {(keys: URLSearchParams) => Promise<Shared | null>}
 */
export async function fromFragment(keys) {
  const data = keys.get("scene1");
  if (data === null) return null;
  const view = keys.get("view")?.split(",").map(Number);
  const framing = view?.length === 4 && view.every(Number.isFinite) ? /** @type {Framing} */ (view) : undefined;
  const bytes = await inflate(data).catch(() => {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  });
  if (bytes.length > MAX_BYTES) throw new Error(`link: ${TOO_LARGE}`);
  return { bytes, framing, pair: keys.has("pair") };
}

/**
 * Stops soon after `MAX_BYTES`.
 * @param {string} data
 */
async function inflate(data) {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let [sent, length] = [0, 0];
  // A piece grows a thousandfold at most, so small ones keep each turn short.
  const pieces = new ReadableStream({
    pull: (stream) => (sent < packed.length ? stream.enqueue(packed.slice(sent, (sent += 4096))) : stream.close()),
  });
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const limit = new TransformStream({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      if ((length += chunk.length) > MAX_BYTES) stream.terminate();
    },
  });
  const stream = pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
