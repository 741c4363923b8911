// All that the page shows of one pane: its picture, its counters, its settings and its capacities.

import { find, freshContext, part, setText, stamp } from "./dom.js";
import { drawPicture } from "./draw.js";
import { KnobsForm, describe } from "./knobs.js";
import { copy, tell } from "./notice.js";
import { whole } from "./numbers.js";

/** @import { Camera } from "./camera.js" */
/** @import { Layers } from "./draw.js" */
/** @import { Knobs, PaneView } from "./protocol.js" */

/** A game's screen, in pixels. */
const SCREEN = { width: 320, height: 240 };
export const SCREEN_BYTES = 4 * SCREEN.width * SCREEN.height;

export class Pane {
  #figure = stamp("#pane-template");
  #needs = stamp("#needs-template");
  #form;
  canvas = find("canvas", HTMLCanvasElement, this.#figure);

  /**
   * @param {string} letter
   * @param {(knobs: Knobs) => void} tune
   */
  constructor(letter, tune) {
    this.#form = new KnobsForm(letter, tune);
    for (const element of [this.#figure, this.#needs]) {
      element.dataset.pane = part(".letter", element).textContent = letter;
    }
    part("button", this.#needs).onclick = async () => {
      const declaration = part("code", this.#needs);
      getSelection()?.selectAllChildren(declaration);
      tell((await copy(declaration.textContent)) ? "Copied the declaration." : "The declaration is selected, to copy.");
    };
    part("#panes").append(this.#figure);
    part("#knobs").append(this.#form.element);
    part("#needs").append(this.#needs);
  }

  /** @param {PaneView} view */
  show(view) {
    const counters = [`step ${whole(view.step)}`, `${whole(view.awake)} awake`];
    counters.push(`${whole(view.contacts)} contacts`, `${whole(view.impacts)} impacts`);
    setText(part(".setting", this.#figure), describe(view.knobs));
    setText(part(".counters", this.#figure), counters.join(" · "));
    setText(part(".warnings", this.#figure), warnings(view).join(" · "));
    this.#declare(`type Level = ${view.declaration};`);
    setText(part(".ram", this.#needs), `${(view.ram / 1024).toFixed(1)} KiB`);
    setText(part(".hash", this.#needs), view.hash);
  }

  /** @param {PaneView} view */
  showKnobs(view) {
    this.#form.show(view.knobs, view.picture === null);
  }

  /**
   * A capacity's name stays on a line with its number.
   * @param {string} declaration
   */
  #declare(declaration) {
    const code = part("code", this.#needs);
    if (code.textContent === declaration) return;
    const phrases = declaration.split(/(?<=[,{] )/);
    code.replaceChildren(
      ...phrases.map((textContent) => Object.assign(document.createElement("span"), { textContent })),
    );
  }

  /** @type {(view: PaneView, camera: Camera, layers: Layers) => CanvasRenderingContext2D} */
  drawScene({ picture }, camera, layers) {
    const context = freshContext(this.canvas);
    if (picture) drawPicture(context, camera, picture, layers);
    return context;
  }

  /** @param {Uint8Array<ArrayBuffer>} pixels */
  drawScreen(pixels) {
    const image = new ImageData(new Uint8ClampedArray(pixels), SCREEN.width);
    Object.assign(this.canvas, SCREEN).getContext("2d")?.putImageData(image, 0, 0);
  }
}

/** @param {PaneView} view */
function warnings({ held, outOfWork, overflow, picture }) {
  return [
    held > 0 && `${whole(held)} held back`,
    outOfWork && "out of work",
    overflow.length > 0 && `out of room for ${overflow.join(" and ").toLowerCase()}`,
    picture?.cut && "too much to draw: zoom in",
    picture?.unwatched && "too large to show contacts and impacts",
  ].filter(Boolean);
}
