// What core/cmd/bench asks for. Its features.go holds the table, and says what each field means.
import type { Request, Stack } from "../engine/types";

export interface Step {
  do: "add" | "click" | "fill" | "choose" | "append" | "press" | "type" | "download";
  on?: string;
  text?: string;
  files?: string[];
  shows?: string;
  holding?: string;
}

export interface Feature {
  name: string;
  whole?: boolean;
  ask?: Request;
  cold?: boolean;
  with?: Partial<Stack>;
  against?: Partial<Stack>;
  page?: Step[];
}

export interface Subject {
  id: string;
  stack: Stack;
  /** Selects the card of the layer that gets edited. */
  top: string;
  features: Feature[];
  /** How often the page is opened. */
  visits: number;
}
