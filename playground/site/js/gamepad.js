// The games' five buttons, from the keyboard or the pad on the screen.

import { input, isSpokenFor, part } from "./dom.js";

/** In the order in which the engine takes them. */
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", " "];

/**
 * @param {(held: boolean[] | null) => void} press is given `null` when the scripted player takes over
 * @returns {() => void} hands the game to the scripted player, without telling `press`
 */
export function attachGamepad(press) {
  const [held, scripted] = [KEYS.map(() => false), input("#scripted")];
  /** @type {(key: string, down: boolean) => void} */
  const set = (key, down) => {
    const index = KEYS.indexOf(key);
    if (index < 0 || held[index] === down) return;
    held[index] = down;
    scripted.checked = false;
    press([...held]);
  };

  // This comes before the page's own shortcuts, which leave a key alone once it has been used.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (!document.body.classList.contains("game") || isSpokenFor(event) || !KEYS.includes(event.key)) return;
    event.preventDefault();
    set(event.key, true);
  };
  addEventListener("keydown", onKeyDown, { capture: true });
  // A control that has been clicked gives up the focus, or it would take the next Space for itself.
  addEventListener("click", ({ target, detail }) => {
    const isControl = target instanceof Element && target.closest("main button, .chip") !== null;
    if (detail === 0 || !isControl || !document.body.classList.contains("game")) return;
    setTimeout(() => part("#panes canvas").focus({ preventScroll: true }));
  });
  addEventListener("keyup", ({ key }) => set(key, false));
  addEventListener("blur", () => KEYS.forEach((key) => set(key, false)));
  for (const button of part("#pad").querySelectorAll("button")) {
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      set(button.value, true);
    };
    button.onlostpointercapture = () => set(button.value, false);
    button.oncontextmenu = (event) => event.preventDefault();
  }
  scripted.onchange = () => press(scripted.checked ? null : [...held]);
  return () => {
    held.fill(false);
    scripted.checked = true;
  };
}
