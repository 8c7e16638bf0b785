// Colours and completion. They are a matter of looks: only the engine reads the text.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** The engine's api.Completion. */
interface KnownKey {
  key: string;
  default?: string;
  about?: string;
  parent?: boolean;
}

export type Complete = (line: number, column: number, answer: (json: string) => void) => void;

function colourMatches(regexp: RegExp, className: string): Extension {
  const matcher = new MatchDecorator({ regexp, decoration: Decoration.mark({ class: className }) });
  return ViewPlugin.define(
    (view) => ({
      decorations: matcher.createDeco(view),
      update(update: ViewUpdate) {
        this.decorations = matcher.updateDeco(update, this.decorations);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

const yamlColours = tagHighlighter([
  { tag: [tags.content, tags.string], class: "token-text" },
  { tag: tags.definition(tags.propertyName), class: "token-key" },
  { tag: [tags.comment, tags.punctuation, tags.meta], class: "token-quiet" },
  { tag: [tags.labelName, tags.typeName], class: "token-literal" },
]);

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

/** The YAML grammar works through a large text in slices long enough to be felt, so that gets plainer colours. */
export function language(name: string, large: boolean, complete: Complete): Extension {
  const comments = colourMatches(/^\s*#.*/g, "token-quiet");
  if (name !== "yaml") return [comments, colourMatches(/(?<=^[^#=]*=).+/g, "token-text")];
  return [
    large ? [comments, colourMatches(/(?<=[:-] )[^#]+/g, "token-text")] : [yaml(), syntaxHighlighting(yamlColours)],
    colourMatches(/(?<=[:-] )(?:-?\d+(?:\.\d+)?|true|false|null)(?=\s*$|\s+#)/g, "token-literal"),
    autocompletion({ override: [(context) => knownKeys(context, complete)], icons: false }),
  ];
}
