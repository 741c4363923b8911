// Finding and filling elements. Text is only ever set as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
export const part = (selector, root) => find(selector, HTMLElement, root);

/** @type {(selector: string, root?: ParentNode) => HTMLInputElement} */
export const input = (selector, root) => find(selector, HTMLInputElement, root);

/**
 * A copy of a template's element.
 * @param {string} selector
 */
export function stamp(selector) {
  return part("*", document.importNode(find(selector, HTMLTemplateElement).content, true));
}

/**
 * Leaves text that is the same alone, so that it can be selected while the scene plays.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a canvas a pixel for each of the screen's, and returns a clear context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/**
 * Whether a key is for the control that has the focus, or for the browser.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.closest("dialog, select, input[type=number], input[type=text]")) return true;
  const activates = key === " " || key === "Enter";
  return activates
    ? target.matches("a, button, input")
    : key.startsWith("Arrow") && target.matches("[type=range], [type=radio]");
}
