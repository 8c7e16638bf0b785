// CodeMirror holds every line break as one position. This remembers how each was
// written, so that a file comes back byte for byte, mixed line ends included.
import { invertedEffects } from "@codemirror/commands";
import { RangeSet, RangeValue, StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";

class LineEnd extends RangeValue {
  override startSide = 1;
  override endSide = -1;
  constructor(readonly text: string) {
    super();
  }
}

interface LineEnds {
  /** How the first line ends, and so every new one. */
  usual: string;
  /** The breaks that are written in another way. */
  others: RangeSet<LineEnd>;
}

export function lineEndsOf(text: string): LineEnds {
  if (!text.includes("\r")) return { usual: "\n", others: RangeSet.empty };
  let usual = "";
  let dropped = 0;
  const others = [];
  for (const { 0: end, index } of text.matchAll(/\r\n?|\n/g)) {
    usual ||= end;
    if (end !== usual) others.push(new LineEnd(end).range(index - dropped, index - dropped + 1));
    dropped += end.length - 1;
  }
  return { usual, others: RangeSet.of(others) };
}

export const setLineEnds = StateEffect.define<LineEnds>();

const field = StateField.define<LineEnds>({
  create: () => lineEndsOf(""),
  update(ends, { changes, effects }) {
    const set = effects.findLast((effect) => effect.is(setLineEnds));
    return set ? set.value : { ...ends, others: ends.others.map(changes) };
  },
});

const undoable = invertedEffects.of(({ startState, docChanged, effects }) => {
  const before = startState.field(field);
  const matters = (docChanged && before.others.size > 0) || effects.some((effect) => effect.is(setLineEnds));
  return matters ? [setLineEnds.of(before)] : [];
});

export function lineEnds(text: string): Extension {
  return [field.init(() => lineEndsOf(text)), undoable];
}

/** The document as its file holds it. */
export function fileText(state: EditorState): string {
  const { usual, others } = state.field(field);
  let text = "";
  let done = 0;
  for (const end = others.iter(); end.value; end.next()) {
    text += state.doc.sliceString(done, end.from, usual) + end.value.text;
    done = end.to;
  }
  return text + state.doc.sliceString(done, state.doc.length, usual);
}

/** The line end that a document has throughout, if it is one that ends in a line feed. */
export function uniformEnd(state: EditorState): string | undefined {
  const { usual, others } = state.field(field);
  return others.size === 0 && usual !== "\r" ? usual : undefined;
}
