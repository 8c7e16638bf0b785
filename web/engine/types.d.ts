/** One flag of the CLI with its argument. */
export interface Source {
  /** The flag's name, such as "config". */
  kind: string;
  value: string;
  /** Leaves the source out of the merge. */
  off?: boolean;
  /** The tool looks there of its own accord, so it is no fault if nothing is there. */
  optional?: boolean;
}

/** The engine's whole input. */
export interface Stack {
  /** Left out, the engine chooses as the CLI does. */
  dialect?: string;
  /** The release whose rules apply, or "newest". Left out beside `dialect`, it is the first that confblame followed. */
  "tool-version"?: string;
  /** Lowest first. */
  sources: Source[];
  /** Texts by slash path. Null is a file that is listed but never read. Folders are implied. */
  files?: Record<string, string | null>;
  /** Files to leave out although a folder or an include brings them in. */
  off?: string[];
  defaults?: boolean;
  validate?: boolean;
  replace?: boolean;
  experiment?: string;
  allow?: string[];
  /** What `~` and other names that depend on the machine stand for. */
  vars?: Record<string, string>;
}

/** Dates, non-finite floats and integers beyond 2^53 are strings. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** Keys, and the indexes of list items. */
export type Path = (string | number)[];

/** Lines and columns count from 1, columns in code points. */
export interface Place {
  file: string;
  line: number;
  column: number;
  /** Names the line, where the file is a listing of variables that nobody can open. */
  variable?: string;
}

export interface Definition extends Place {
  value: Value;
}

/** A scalar, or an empty mapping or list, with the line that decided it. */
export interface BlameRow extends Definition {
  path: Path;
  type: string;
  /** The definitions that it beat, highest first. */
  overrides: Definition[];
}

export interface Problem extends Place {
  severity: "error" | "warning";
  code: string;
  message: string;
  path: Path;
  suggestion?: string;
}

/** What `confblame blame --json` prints. */
export interface Result {
  dialect: string;
  merged: { [key: string]: Value };
  blame: BlameRow[];
  problems: Problem[];
}

/** The questions that the page asks, as the Go package core/api defines them. */
export interface Request {
  stack?: Stack;
  diff?: { against?: Stack; [field: string]: unknown };
  [question: string]: unknown;
}

export interface Engine {
  /** Merges and checks a stack. Faults in the config are problems; a malformed stack throws. */
  resolve(stack: Stack): Result;
  /** Answers the page's own questions, whose shapes may change between versions. */
  ask(request: Request): Record<string, unknown>;
}

/**
 * Starts an engine. It keeps its parses, so reuse it.
 * @param wasm The module's `URL`, its bytes or a `WebAssembly.Module`, if confblame.wasm is not beside this file.
 * The type names none of them, so that it needs neither the DOM's library nor Node's.
 */
export function load(wasm?: object): Promise<Engine>;
