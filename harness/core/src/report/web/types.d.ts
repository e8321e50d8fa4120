// The data that `report/` and `site/` write into a page.

/** Packed whole numbers; see `packed.js`. */
export type Column = string;
export type Texts = { bytes: string; ends: Column };

export type Mark = { kind: string; label: string; steps: Column[] };
export type Log = { seats: Column; steps: Column; texts: Texts };

export type Replay = {
  title: string;
  names: string[];
  seed: string | null;
  noun: string;
  lastStep: number;
  stepMillis: number;
  winner: number | null;
  result: string;
  faults: { seat: number; step: number; lines: string[] }[];
  marks: Mark[];
  log: Log | null;
} & (
  | { game: "tank"; board: TankBoard }
  | { game: "snark"; board: SnarkBoard }
  | { game: "atlas"; board: AtlasBoard }
);

export type TankBoard = {
  width: number;
  height: number;
  gunLength: number;
  range: number;
  aimTolerance: number;
  allowance: number;
  sightWords: string[];
  tanks: Track[];
  /** Each of these is there only if its rule is in force. */
  map?: TankMap;
  reload?: { ticks: number; left: Column[] };
  scoring?: Scoring;
};

/** A place is a cell's centre. `taken` has, by seat, the ticks in which the beacon was taken. */
export type Beacon = { centre: number[]; value: number; taken: Column[] };
export type TankMap = {
  cellPixels: number;
  walls: number[][];
  beacons: Beacon[];
  beaconTicks: number;
};

export type Scoring = {
  /** 0 where a hit kills. */
  hitScore: number;
  hasBeacons: boolean;
  tanks: Record<"score" | "fromBeacons", Column>[];
};

export type Track = Record<"x" | "y" | "gun" | "fuel" | "destroyed" | "sight", Column> & {
  colour: string;
  shots: Record<"ticks" | "x" | "y" | "gun" | "mark", Column>;
  drawings: Drawings | null;
  /** Where the fuel goes in its overruns, such as "think (80%), scan (20%)". */
  fuelUse: string | null;
};

export type Drawings = Record<"ticks" | "colours" | "kinds", Column> & {
  numbers: Column[];
  texts: Texts;
  cutAt: number | null;
};

export type Cell = { x: number; y: number };
export type Region = { x: number[]; y: number[] };
export type SnarkShot = Cell & {
  hint: string;
  bearing: number | null;
  region: Region;
  cells: number;
};
export type SnarkBoard = { size: number; snark: Cell; allowed: number; shots: SnarkShot[] };

export type AtlasTurn = {
  seat: number;
  action: string;
  text: string;
  points: number;
  scores: number[];
  statuses: string[];
};
export type AtlasBoard = { opening: string; firstStatus: string; turns: AtlasTurn[] };

/** What a game gives the player. */
export type Scene = {
  stage: Element;
  panels: HTMLElement[];
  /** What must stay in view on a small screen: the scores, and notes to read. */
  scoreLine?: HTMLElement;
  notes?: HTMLElement[];
  keys: Record<string, () => void>;
  show(step: number): void;
};

export type SourceFile = { path: string; text: string };

/** A number in place of a text is its place in `texts`. */
export type PackedTrace = {
  texts: string[];
  steps: [
    tick: number,
    number: number,
    file: number,
    name: number,
    line: number,
    depth: number,
    fuel: number,
    variables: [number, number][] | null,
    calls: [number, number | null][],
  ][];
  /** By tick, how many steps it had. */
  totals: Record<number, number>;
  cutAt: number | null;
};

/** Some steps of a tick, from the one numbered `first`; or the first step on a line in each tick. */
export type TraceQuery = { tick: number; first: number } | { line: { file: string; line: number } };

/** The replays are numbered through all the groups, from 0. */
export type Gallery = { title: string; groups: { heading: string; labels: string[] }[] };

export type Tally = { wins: number; draws: number; losses: number };

export type Bot = {
  name: string;
  /** The name, quoted for a shell. */
  word: string;
  rank: number;
  score: number;
  tally: Tally & { faults: number; overruns: number };
};

export type Duellist = Bot & {
  /** The low end of the interval, the rating, and the high end. */
  rating: number[];
  tooClose: boolean;
  /** Of a finalist, against the whole field. */
  finalsScore: number | null;
  /** `seeds` is there if the round robin is sampled. */
  against: Record<"wins" | "losses" | "faults", Column> & { seeds?: Column };
};

export type Seeker = Bot & { shots: number; cells: Column };

export type Contest = {
  noun: string;
  seats: string[];
  gridSize: number;
  /** In each pairing, unless the round robin is sampled. */
  matchesEach: number;
  /** In a sampled round robin, about how many matches each bot has. */
  sampled?: number;
  matches: number;
  pseudonymous: boolean;
  unranked: number;
  /** By seat, the share of all matches that was won from it. Empty for Snark. */
  seatWins: number[];
  /** The finalists are the first rows. */
  finals?: { finalists: number; matches: number };
  /** How to score, where a duel is won on points. */
  scoring?: string;
} & ({ game: "tank" | "atlas"; bots: Duellist[] } | { game: "snark"; bots: Seeker[] });

/** A replay is known by its place in `replays`, and a bot by its row in the standings. */
export type Featured = {
  /** `rows` is by seat. With their names, `key` tells a match from every other that could be. */
  replays: { rows: number[]; number: number | null; key: string }[];
  programme: number[];
  top: number[];
  /** By row: a win, a loss and a fault. */
  ofBots: (number | null)[][];
};
