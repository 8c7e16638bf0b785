// Offers the keys that the engine knows at the caret.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** The engine's api.Completion. */
interface KnownKey {
  key: string;
  default?: string;
  about?: string;
  parent?: boolean;
}

export type Complete = (line: number, column: number, answer: (json: string) => void) => void;

function option(known: KnownKey, indent: string): Completion {
  return {
    label: known.key,
    detail: known.default,
    info: known.about?.replaceAll("`", ""),
    apply(view: EditorView, _: Completion, from: number, to: number) {
      const hasColon = view.state.sliceDoc(to, to + 1) === ":";
      const insert = known.key + (hasColon ? "" : known.parent ? `:\n${indent}  ` : ": ");
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.complete" });
    },
  };
}

async function knownKeys({ state, pos, explicit }: CompletionContext, complete: Complete): Promise<CompletionResult | null> {
  const line = state.doc.lineAt(pos);
  const [, lead, typed] = /^( *(?:- +)?)([\w-]*)$/.exec(line.text.slice(0, pos - line.from)) ?? [];
  if (lead === undefined || (!explicit && !/^\w/.test(typed))) return null;
  const json = await new Promise<string>((answer) => complete(line.number, pos - line.from + 1, answer));
  const keys = (JSON.parse(json) as KnownKey[] | null) ?? [];
  const indent = " ".repeat(lead.length);
  return { from: pos - typed.length, options: keys.map((known) => option(known, indent)), validFor: /^[\w-]*$/ };
}

export function completion(complete: Complete): Extension {
  return autocompletion({ override: [(context) => knownKeys(context, complete)], icons: false });
}
