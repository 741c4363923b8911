// Holds what is open, and shows its frames.

import { Camera, framingOf } from "./camera.js";
import { find, input, part } from "./dom.js";
import { drawSight } from "./draw.js";
import { attachGamepad } from "./gamepad.js";
import { Hands, attachZoomButtons } from "./hands.js";
import { complain, dismiss, shorten } from "./notice.js";
import { load } from "./opening.js";
import { Pane, SCREEN_BYTES } from "./pane.js";
import { Player } from "./player.js";
import { drawPlots } from "./plots.js";
import { attachTransport, showTransport } from "./transport.js";

/** @import { Layers } from "./draw.js" */
/** @import { Subject } from "./opening.js" */
/** @import { Frame, Input, Knobs, Summary } from "./protocol.js" */

const LAYERS = /** @type {const} */ (["contacts", "paths", "impacts", "loads"]);
const DEFAULT_LAYERS = ["paths", "impacts"];
/**
 * How the second pane differs when it is first shown: it only pushes overlap apart.
 * @type {Partial<Knobs>}
 */
const DEFAULT_BESIDE = { strategies: ["depenetration"] };
const LONGEST_NAME = 120;
const FILE_HINT = "It stops at its last step, where its hash is the one that replay --hash prints. Play on from there.";

const [split, choice] = [input("#split"), find("#choice", HTMLSelectElement)];

export class App {
  camera = new Camera();
  /** @type {Player | null} */
  player = null;
  title = "";
  #panes = ["A", "B"].map((letter, pane) => new Pane(letter, (knobs) => this.#tune(pane, knobs)));
  #hands = new Hands(
    this.camera,
    (what) => this.#send(what),
    () => this.player?.redraw(),
  );
  #resetGamepad = attachGamepad((press) => this.#send({ press }));
  /** Whether the second pane has settings of its own. */
  #hasSecond = false;
  /**
   * The scene's own. A game has none.
   * @type {string | undefined}
   */
  #name;

  constructor() {
    const redraw = () => this.player?.redraw();
    for (const { canvas } of this.#panes) this.#hands.attach(canvas);
    attachZoomButtons(this.camera, redraw);
    attachTransport(() => this.player);
    new ResizeObserver(redraw).observe(part("#panes"));
    split.onchange = () => this.#split(split.checked, DEFAULT_BESIDE).catch(complain);
    part("#layers").onchange = () => this.#watch().catch(complain);
  }

  get isSplit() {
    return split.checked;
  }

  /**
   * Replaces what is open. If it fails, that stays. An edit that keeps the name keeps the view too.
   * @param {Subject} subject
   */
  async open(subject, { isEdit = false } = {}) {
    const { source, id, beside, speed = 1, layers = "game" in source ? [] : DEFAULT_LAYERS } = subject;
    part("#stage").ariaBusy = "true";
    const { engine, summary } = await load(source).finally(() => (part("#stage").ariaBusy = "false"));
    const [player, last] = [new Player(engine, id ? "loop" : "pause"), this.player];
    const keeps = isEdit && summary.names[0] === this.#name;
    last?.close();
    this.player = player;
    player.speed = keeps && last ? last.speed : speed;
    player.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    showTransport(player);
    if (!keeps) {
      this.camera.home = subject.framing ?? framingOf(summary.extent);
      this.camera.look(this.camera.home);
      for (const layer of LAYERS) input(`#${layer}`).checked = layers.includes(layer);
    }
    this.#introduce(subject, summary);
    this.#resetGamepad();
    this.#hasSecond = "file" in source && Boolean(source.file.pair) && summary.names.length > 1;
    await Promise.all([this.#watch(), this.#split(this.#hasSecond || Boolean(beside), beside ?? {})]);
    this.#show(player);
  }

  /** @type {(subject: Subject, summary: Summary) => void} */
  #introduce({ source, id, title, watch }, { names }) {
    const file = "file" in source ? source.file : null;
    this.#name = names.at(file?.choice ?? 0);
    this.title = shorten(title ?? (this.#name?.trim() || "Untitled scene"), LONGEST_NAME);
    part("#title").textContent = this.title;
    part("#watch").textContent = watch ?? FILE_HINT;
    document.title = `${this.title} · Backstop`;
    document.body.classList.toggle("game", "game" in source);
    for (const button of ["#save", "#share"]) find(button, HTMLButtonElement).disabled = "game" in source;
    for (const link of part("#gallery").querySelectorAll("a")) link.ariaCurrent = link.id === id ? "page" : null;
    find("#picker", HTMLSelectElement).value = id ?? "";
    // The address must not name a scene that is no longer the one in view.
    if (!id && file?.name !== "link") history.replaceState(null, "", location.pathname);
    choice.hidden = names.length <= (file?.pair ? 2 : 1);
    choice.replaceChildren(...names.map((name, index) => new Option(`${index + 1}. ${shorten(name, LONGEST_NAME)}`)));
    choice.selectedIndex = file?.choice ?? 0;
    choice.onchange = () => {
      if (file) this.open({ source: { file: { ...file, choice: choice.selectedIndex, pair: false } } }).catch(complain);
    };
    dismiss();
  }

  /** @type {(on: boolean, difference: Partial<Knobs>) => Promise<void>} */
  async #split(on, difference) {
    const player = this.player;
    split.checked = on;
    document.body.classList.toggle("split", on);
    if (!player) return;
    const [isNew, view] = [on && !this.#hasSecond, { time: 0, corners: this.camera.corners, overlay: false }];
    this.#hasSecond ||= on;
    const knobs = { ...(player.frame ?? (await player.ask("view", view))).panes[0].knobs, ...difference };
    await Promise.all([player.split(on), isNew && player.ask("tune", { pane: 1, knobs })]);
  }

  /** @type {(pane: number, knobs: Knobs) => void} */
  #tune(pane, knobs) {
    this.player?.ask("tune", { pane, knobs }).catch(complain);
  }

  /** @param {Input} what */
  async #send(what) {
    return (await this.player?.input(what).catch(complain)) ?? false;
  }

  /** @returns {Layers} */
  get #layers() {
    const [contacts, paths, impacts, loads] = LAYERS.map((layer) => input(`#${layer}`).checked);
    return { contacts, paths, impacts, loads };
  }

  async #watch() {
    const { contacts, paths, impacts } = this.#layers;
    this.player?.seek(this.player.time);
    await this.player?.ask("watch", contacts ? "contacts" : paths || impacts ? "impacts" : "nothing");
  }

  /**
   * Shows frames for as long as this player is the one that is open.
   * @param {Player} player
   */
  async #show(player) {
    for (let last = performance.now(); player === this.player;) {
      const now = await new Promise(requestAnimationFrame);
      if (!player.settled) {
        const { clientWidth, clientHeight } = this.#panes[0].canvas;
        this.camera.size = { width: Math.max(clientWidth, 1), height: Math.max(clientHeight, 1) };
        const viewpoint = { corners: this.camera.corners, overlay: Object.values(this.#layers).includes(true) };
        part("#stage").classList.add("waiting");
        await player.advance(Math.max(now - last, 0) / 1000, viewpoint).then((frame) => this.#draw(frame), complain);
        part("#stage").classList.remove("waiting");
        if (player === this.player) showTransport(player);
      }
      last = now;
    }
  }

  /** @param {Frame} frame */
  #draw({ panes, pixels }) {
    const sight = this.#hands.sight;
    for (const [index, view] of panes.entries()) {
      const pane = this.#panes[index];
      pane.show(view);
      // A frame from before a change of settings would undo that change in the form.
      if (!this.player?.stale) pane.showKnobs(view);
      if (view.picture) {
        const context = pane.drawScene(view, this.camera, this.#layers);
        if (sight) drawSight(context, sight.from, sight.to);
      } else {
        pane.drawScreen(pixels.subarray(index * SCREEN_BYTES, (index + 1) * SCREEN_BYTES));
      }
    }
    drawPlots(panes);
  }
}
