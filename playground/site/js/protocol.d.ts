// What the page and the engine say to each other. The engine's side is in src/requests.rs.

export type Point = [number, number];
export type Strategy = "substep" | "sweep" | "speculative" | "depenetration";

export interface Knobs {
  strategies: Strategy[];
  dt: number;
  impactBudget: number;
  workBudget: number | null;
}

export type Input =
  | { grab: { at: Point; reach: number } }
  | { drag: Point }
  | { release: null }
  | { shoot: { from: Point; velocity: Point; radius: number } }
  | { press: boolean[] | null };

export interface Summary {
  names: string[];
  extent: [Point, Point] | null;
}

export interface Piece {
  corners: Point[];
  radius: number;
  angle: number;
  look: "static" | "kinematic" | "awake" | "asleep" | "bullet" | "sensor" | "oneWay";
  colour: number;
}

export interface Joint {
  points: Point[];
  line: "solid" | "dashed" | null;
  force: number;
  strength: number | null;
}

export interface Mark {
  points: Point[];
  age: number;
}

export interface Picture {
  pieces: Piece[];
  joints: Joint[];
  contacts: [Point, Point][];
  impacts: Mark[];
  paths: Mark[];
  rays: Mark[];
  cut: boolean;
  unwatched: boolean;
}

export interface PaneView {
  step: number;
  span: [number, number];
  knobs: Knobs;
  hash: string;
  awake: number;
  contacts: number;
  impacts: number;
  held: number;
  outOfWork: boolean;
  overflow: string[];
  declaration: string;
  ram: number;
  samples: [time: number, energy: number, work: number][];
  picture: Picture | null;
}

export interface View {
  duration: number;
  furthest: number;
  panes: PaneView[];
}

export interface ViewRequest {
  time: number;
  corners: [Point, Point];
  overlay: boolean;
}

/** Each request's argument and reply. */
export interface Requests {
  openFile: [{ name: string; choice: number | null; pair: boolean }, Summary];
  openCase: [string, Summary];
  openGame: [string, Summary];
  split: [boolean, null];
  tune: [{ pane: number; knobs: Knobs }, null];
  input: [Input, boolean];
  restart: [null, null];
  watch: ["nothing" | "impacts" | "contacts", null];
  approach: [number, number | null];
  view: [ViewRequest, View];
  write: [null, string[]];
  /** The worker's own: it approaches a time for a while, and views the time that it has reached. */
  frame: [ViewRequest & { milliseconds: number }, Frame];
}

export interface Frame extends View {
  time: number;
  /** The games' screens, one after another, as RGBA. */
  pixels: Uint8Array<ArrayBuffer>;
}

export type Reply<T> = { Ok: T } | { Err: string };
