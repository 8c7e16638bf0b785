// Shows edits in place without making them.
import { StateEffect, StateField, type Range } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import { rangeOf, type Span } from "./positions";

export interface Edit {
  span: Span;
  text: string;
}

class Inserted extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }
  override get lineBreaks(): number {
    return this.text.split("\n").length - 1;
  }
  toDOM(): HTMLElement {
    const element = document.createElement("ins");
    element.textContent = this.text;
    return element;
  }
}

const removed = Decoration.mark({ tagName: "del" });

export const setPreview = StateEffect.define<Edit[]>();

export const preview = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, docChanged, newDoc }) {
    const set = effects.find((effect) => effect.is(setPreview));
    if (!set) return docChanged ? Decoration.none : shown;
    const ranges: Range<Decoration>[] = [];
    for (const { span, text } of set.value) {
      const { from, to } = rangeOf(newDoc, span);
      if (from < to) ranges.push(removed.range(from, to));
      if (text) ranges.push(Decoration.widget({ widget: new Inserted(text), side: -1 }).range(to));
    }
    return Decoration.set(ranges, true);
  },
  provide: (self) => [
    EditorView.decorations.from(self),
    EditorView.editorAttributes.from(self, (shown) => ({ class: shown.size > 0 ? "previewing" : "" })),
  ],
});
