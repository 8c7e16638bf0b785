// Colours, line by line. They are a matter of looks: only the engine reads the text. A YAML
// grammar would hold up key presses in a large file, and overflow the stack in a deep one.
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const [quiet, text, literal] = ["quiet", "text", "literal"].map((name) => Decoration.mark({ class: `token-${name}` }));

// Each takes a line apart into dashes, key, separator, value and comment.
const yamlLine = /^(?=.)(\s*(?:- +)*)(?:("[^"]*"|'[^']*'|[^\s#"'[{][^#]*?)(:)(?= |$))?( *(?:"[^"]*"|'[^']*')?.*?)((?:^|(?<=\s))#.*)?$/gs;
const settingLine = /^(?=.)(\s*)(?:([^#=]+)([=:]))?([^#].*)?(#.*)?$/gs;

const isLiteral = /^\s*(?:-?\d+(?:\.\d+)?|true|false|null)\s*$/;

export function colours(language: string): Extension {
  if (language === "template") return [];
  const matcher = new MatchDecorator({
    regexp: language === "yaml" ? yamlLine : settingLine,
    decorate(add, from, _, [, dashes, key = "", separator = "", value = "", comment = ""]) {
      const parts = [[dashes, quiet], [key], [separator, quiet], [value, isLiteral.test(value) ? literal : text], [comment, quiet]] as const;
      for (const [part, colour] of parts) {
        if (colour && part.trim()) add(from, from + part.length, colour);
        from += part.length;
      }
    },
  });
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
