// Keeps the time of what is open, and asks its engine for frames.

/** @import { Engine } from "./engine.js" */
/** @import { Frame, Input, Requests, ViewRequest } from "./protocol.js" */

/** The milliseconds that the engine may step for a frame, in play and on the way to a chosen time. */
const [PLAY_SLICE, SEEK_SLICE] = [12, 100];
/** A longer gap between frames, in seconds, is not made up for. */
const LONGEST_GAP = 0.1;
/** How long the end of a loop is shown, in seconds. */
const LOOP_PAUSE = 1.2;
/** Times that differ by less than this, in seconds, are the same. */
const INSTANT = 1e-6;

export class Player {
  /** The time to show, in seconds. */
  time = 0;
  playing = true;
  speed = 1;
  /** @type {Frame | null} */
  frame = null;
  #engine;
  #atEnd;
  /** Whether the player has joined in. The scene then goes on past its end. */
  #touched = false;
  #seeking = false;
  /** Counts the jumps in time, so that a frame that was asked for before one is known. */
  #jumps = 0;
  #stale = true;
  #waited = 0;

  /**
   * @param {Engine} engine
   * @param {"loop" | "pause"} atEnd
   */
  constructor(engine, atEnd) {
    this.#engine = engine;
    this.#atEnd = atEnd;
  }

  /** Whether the last frame is all that there is to show. */
  get settled() {
    return !this.playing && !this.#seeking && !this.#stale;
  }

  /** Whether something has been asked for since the last frame was. */
  get stale() {
    return this.#stale;
  }

  /** The latest time on the timeline. */
  get end() {
    return Math.max(this.frame?.duration ?? 0, this.frame?.furthest ?? 0);
  }

  /**
   * @template {keyof Requests} K
   * @param {K} kind
   * @param {Requests[K][0]} argument
   */
  ask(kind, argument) {
    this.#stale = true;
    return this.#engine.ask(kind, argument);
  }

  /** @param {Input} input */
  async input(input) {
    const taken = await this.ask("input", input);
    this.#touched ||= taken;
    return taken;
  }

  redraw() {
    this.#stale = true;
  }

  close() {
    this.#engine.close();
  }

  /** @param {number} time */
  seek(time) {
    this.time = time;
    this.#seeking = true;
    this.#jumps++;
  }

  /** Stops at the end of the step that is under way. */
  pause() {
    if (!this.playing) return;
    this.playing = false;
    if (!this.#seeking) this.seek(this.frame?.panes[0].span[1] ?? 0);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.pause();
    const pane = this.frame?.panes[0];
    if (!pane) return;
    // A step that is asked for before the last one has been shown starts from where that one ends.
    const onwards = this.time + (pane.knobs.dt > 0 ? Math.fround(pane.knobs.dt) : 1 / 60);
    const back = pane.samples.findLast(([time]) => time < this.time - INSTANT)?.[0] ?? 0;
    this.seek(direction > 0 ? onwards : back);
  }

  restart() {
    this.#fromTheStart();
    return this.ask("restart", null);
  }

  /** @param {boolean} split */
  split(split) {
    if (split) this.#fromTheStart();
    return this.ask("split", split);
  }

  #fromTheStart() {
    this.#touched = false;
    this.#waited = 0;
    this.seek(0);
  }

  /**
   * Lets real time pass, and gets the frame for that.
   * @param {number} seconds
   * @param {Omit<ViewRequest, "time">} viewpoint
   */
  async advance(seconds, viewpoint) {
    if (this.playing && !this.#seeking && this.frame) await this.#runClock(Math.min(seconds, LONGEST_GAP), this.frame);
    const [time, jumps, milliseconds] = [this.time, this.#jumps, this.#seeking ? SEEK_SLICE : PLAY_SLICE];
    this.#stale = false;
    try {
      this.frame = await this.#engine.ask("frame", { ...viewpoint, time, milliseconds });
    } catch (error) {
      // The last frame stays, and is not asked for again.
      [this.playing, this.#seeking, this.time] = [false, false, this.frame?.time ?? 0];
      throw error;
    }
    if (jumps === this.#jumps) {
      // A scene that cannot keep up is played slower.
      if (!this.#seeking) this.time = this.frame.time;
      this.#seeking &&= this.frame.time !== time;
    }
    return this.frame;
  }

  /** @type {(seconds: number, frame: Frame) => Promise<void>} */
  async #runClock(seconds, { duration }) {
    const [next, ends] = [this.time + seconds * this.speed, duration > 0 && !this.#touched];
    if (ends && this.time < duration - INSTANT) {
      this.time = Math.min(next, duration);
      if (next >= duration && this.#atEnd === "pause") {
        this.playing = false;
        this.seek(duration);
      }
    } else if (ends && this.#atEnd === "loop") {
      this.#waited += seconds;
      if (this.#waited > LOOP_PAUSE) await this.restart();
    } else {
      this.time = next;
    }
  }
}
