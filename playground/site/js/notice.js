// The message over the stage.

import { part } from "./dom.js";

/** How long news stays, in milliseconds. An error stays until it is dismissed. */
const NEWS_TIME = 4000;
/** A message may quote a file, so it is cut to this many characters. */
const LONGEST = 1000;

const [notice, text] = [part("#notice"), part("#notice p")];
let timer = 0;

/** @type {(message: string, kind?: "news" | "error") => void} */
export function tell(message, kind = "news") {
  clearTimeout(timer);
  text.textContent = shorten(message);
  notice.dataset.kind = kind;
  notice.hidden = false;
  if (kind === "news") timer = window.setTimeout(dismiss, NEWS_TIME);
}

/**
 * Shows an error. Work that was called off has no message.
 * @param {unknown} error
 */
export function complain(error) {
  const message = error instanceof Error ? error.message : String(error);
  if (message) tell(message, "error");
}

export function dismiss() {
  notice.hidden = true;
}

/** @param {string} message */
export function shorten(message, longest = LONGEST) {
  return message.length > longest ? `${message.slice(0, longest)}…` : message;
}

/**
 * Puts text on the clipboard, and says whether the browser allowed that.
 * @param {string} contents
 */
export async function copy(contents) {
  try {
    await navigator.clipboard.writeText(contents);
    return true;
  } catch {
    return false;
  }
}

part("#notice button").onclick = dismiss;
