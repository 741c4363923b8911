// The form of a pane's settings.

import { find, input, part, stamp } from "./dom.js";
import { clamp, rate } from "./numbers.js";

/** @import { Knobs, Strategy } from "./protocol.js" */

const RATES = [15, 30, 60, 120, 240, 480];
const MAX_WORK = 2 ** 32 - 1;

/**
 * The settings in a few words.
 * @param {Knobs} knobs
 */
export function describe({ strategies, dt }) {
  const words = strategies.length === 4 ? "All four strategies" : strategies.join(" + ") || "No strategy";
  return `${words}${strategies.length === 1 ? " alone" : ""} · ${rate(dt)}`;
}

export class KnobsForm {
  element = stamp("#knobs-template");
  #boxes = [...this.element.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
  #rate = find("select", HTMLSelectElement, this.element);
  #impacts = input("[name=impacts]", this.element);
  #work = input("[name=work]", this.element);
  /**
   * What the form last held. A field is left alone until its own value changes, so that it can be typed in.
   * @type {Partial<Knobs>}
   */
  #shown = {};

  /**
   * @param {string} letter
   * @param {(knobs: Knobs) => void} tune
   */
  constructor(letter, tune) {
    part(".letter", this.element).textContent = letter;
    this.element.dataset.pane = letter;
    this.element.onchange = () => {
      const knobs = this.#read();
      this.#shown = {};
      this.show(knobs, this.#rate.disabled);
      tune(knobs);
    };
  }

  /** @type {(knobs: Knobs, fixedRate: boolean) => void} */
  show(knobs, fixedRate) {
    this.#rate.disabled = fixedRate;
    const [shown, own] = [this.#shown, Math.fround(knobs.dt)];
    this.#shown = { ...knobs, dt: own };
    for (const box of this.#boxes) box.checked = knobs.strategies.includes(/** @type {Strategy} */ (box.name));
    if (own !== shown.dt) {
      const steps = [...new Set([own, ...RATES.map((hertz) => Math.fround(1 / hertz))])].sort((a, b) => b - a);
      this.#rate.replaceChildren(...steps.map((dt) => new Option(rate(dt), String(dt), false, dt === own)));
    }
    if (knobs.impactBudget !== shown.impactBudget) this.#impacts.value = String(knobs.impactBudget);
    if (knobs.workBudget !== shown.workBudget) this.#work.value = String(knobs.workBudget ?? "");
  }

  /** @returns {Knobs} */
  #read() {
    return {
      strategies: this.#boxes.filter((box) => box.checked).map((box) => /** @type {Strategy} */ (box.name)),
      dt: Number(this.#rate.value),
      impactBudget: clamp(Math.round(Number(this.#impacts.value)), 0, Number(this.#impacts.max)),
      workBudget: this.#work.value === "" ? null : clamp(Math.round(Number(this.#work.value)), 0, MAX_WORK),
    };
  }
}
