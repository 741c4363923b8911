// The controls of time, and the page's shortcuts.

import { find, input, isSpokenFor, part, setText } from "./dom.js";
import { complain } from "./notice.js";

/** @import { Player } from "./player.js" */

/** The button that each key presses. */
const SHORTCUTS = new Map(
  Object.entries({
    " ": "#play",
    p: "#play",
    ",": "#back",
    ".": "#forward",
    r: "#restart",
    s: "#split",
    "+": "#zoom-in",
    "=": "#zoom-in",
    "-": "#zoom-out",
    0: "#zoom-home",
    "?": "#help",
  }),
);

const [timeline, speed] = [input("#timeline"), find("#speed", HTMLSelectElement)];

/** @param {() => Player | null} current */
export function attachTransport(current) {
  /** @type {(act: (player: Player) => void) => () => void} */
  const withPlayer = (act) => () => {
    const player = current();
    if (player) act(player);
  };
  part("#play").onclick = withPlayer((player) => (player.playing ? player.pause() : (player.playing = true)));
  part("#back").onclick = withPlayer((player) => player.step(-1));
  part("#forward").onclick = withPlayer((player) => player.step(1));
  part("#restart").onclick = withPlayer((player) => player.restart().catch(complain));
  speed.onchange = withPlayer((player) => (player.speed = Number(speed.value)));
  timeline.oninput = withPlayer((player) => {
    player.pause();
    player.seek((player.end * Number(timeline.value)) / Number(timeline.max));
  });
  part("#help").onclick = () => find("#keys", HTMLDialogElement).showModal();
  addEventListener("keydown", (event) => {
    const button = SHORTCUTS.get(event.key.toLowerCase());
    if (!button || event.defaultPrevented || isSpokenFor(event)) return;
    event.preventDefault();
    part(button).click();
  });
}

/** @param {Player} player */
export function showTransport({ time, end, playing, speed: share, settled }) {
  const done = end > 0 ? Math.min(time / end, 1) : 0;
  timeline.value = String(done * Number(timeline.max));
  timeline.style.setProperty("--done", `${100 * done}%`);
  timeline.ariaValueText = `${time.toFixed(2)} seconds`;
  speed.value = String(share);
  setText(part("#clock"), `${time.toFixed(end < 1 ? 3 : 2)} s`);
  part("#play").ariaLabel = playing ? "Pause" : "Play";
  part("#stage").dataset.state = playing ? "playing" : settled ? "paused" : "seeking";
}
