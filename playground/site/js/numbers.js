// Numbers as people read them.

const PREFIXES = ["", "k", "M", "G", "T"];

/**
 * Three digits and a prefix, such as "12.3 kN".
 * @type {(value: number, unit: string) => string}
 */
export function metric(value, unit) {
  const rounded = Number(Number(value).toPrecision(3));
  const power = Math.min(Math.max(Math.floor(Math.log10(Math.abs(rounded)) / 3), 0), PREFIXES.length - 1);
  const digits = (rounded / 1000 ** power).toLocaleString("en", { maximumFractionDigits: 3 });
  return `${digits} ${PREFIXES[power]}${unit}`.trim();
}

/** @param {number} value */
export const whole = (value) => value.toLocaleString("en");

/** @param {number} dt */
export const rate = (dt) => (dt > 0 ? metric(1 / dt, "Hz") : "steps of 0 s");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
