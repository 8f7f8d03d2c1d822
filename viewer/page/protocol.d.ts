// The JSON that passes between the server and the page. `null` is Rust's `None`.

export type Point = [number, number];

export interface Setup {
  name: string;
  tickRate: number;
  width: number;
  height: number;
  /** Runs of cells; see `expandRuns`. */
  terrain: number[];
  hasFog: boolean;
  isSideView: boolean;
  players: { name: string; team: string }[];
  kinds: { name: string; shape: string | null; color: string | null }[];
  replay: { first: number; last: number; graphs: string[] } | null;
  seat: { player: number; setsPace: boolean; controls: Control[] } | null;
  evidence: { sides: string[]; report: Report | null } | null;
}

export interface Control {
  id: number;
  name: string;
  description: string;
  bindings: string[][];
}

export interface Report {
  tick: number;
  count: number;
  differences: Difference[];
  notes: string[];
}

export interface Difference {
  unit: number | null;
  at: Point | null;
  subject: string;
  name: string;
  here: string;
  there: string;
  writtenBy: string[];
}

export interface Panels {
  tick: number;
  isPlaying: boolean;
  speed: number;
  eyes: number | null;
  side: number | null;
  /** By player; null where they are secret. */
  counters: ({ name: string; value: number; limit: number | null }[] | null)[];
  selection: { kinds: { kind: number; count: number }[]; unit: Unit } | null;
  desk: Desk | null;
  outcome: { winner: string | null } | null;
  notice: string | null;
  messages: string[];
}

export interface Unit {
  id: number;
  handle: string;
  kind: number;
  description: string;
  owner: number | null;
  at: Point;
  attributes: Attribute[];
  tags: string[];
  effects: { name: string; stacks: number; source: string | null; seconds: number | null }[];
  plans: { running: Task[]; queue: Order[]; passengers: string[] } | null;
}

export interface Attribute {
  name: string;
  value: number;
  base: number;
  modifiers: { effect: string; change: string }[];
}

export interface Order {
  ability: number;
  name: string;
  target: { name: string; at: Point } | null;
}

export interface Task extends Order {
  isPassive: boolean;
  task: string | null;
  seconds: number | null;
}

export interface Desk {
  buttons: { ability: Ability; action: number | null }[];
  decrees: Ability[];
  stance: Stance;
  pan: Point;
  canSelect: boolean;
}

export type Stance =
  | { type: "idle" }
  | { type: "boxing"; from: Point }
  | { type: "choosing"; action: number }
  | { type: "aiming"; ability: number; site: Site | null };

export interface Site {
  kind: number;
  bounds: [number, number, number, number];
  fits: boolean | null;
}

export interface Ability {
  id: number;
  name: string;
  description: string;
  is_active: boolean;
  cooldown_fraction: number;
  cooldown_seconds: number;
  cost: [string, number][];
  unavailable: string | null;
}

export interface Sample {
  tick: number;
  /** By graph, then by player. */
  values: number[][];
}

export interface Message {
  setup?: Setup;
  panels?: Panels;
  samples?: Sample[];
  farewell?: { reason: string | null };
}

export type Request =
  | { type: "ready" | "quit" }
  | { type: "play"; playing: boolean }
  | { type: "speed"; speed: number }
  | { type: "seek"; tick: number }
  | { type: "step"; ticks: number }
  | { type: "watch"; player: number | null }
  | { type: "side"; side: number }
  | { type: "select"; units: number[] }
  | { type: "point"; at: Point; unit: number | null }
  | { type: "input"; device: string; input: string; value: number }
  | { type: "choose" | "decree"; ability: number }
  | { type: "cancel"; unit: number; ability: number; place: number | null };

export type Send = (request: Request) => void;
