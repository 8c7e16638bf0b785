// Draws what the page worked out for the lines in view: bars, fates and underlines.
import { RangeSet, StateEffect, StateField, type Extension, type Range, type RangeValue, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, WidgetType, gutterLineClass, type DecorationSet } from "@codemirror/view";
import { rangeOf, type Span } from "./positions";

/** The Go type editor.margin. */
export interface Margin {
  lines: MarginLine[];
  underlines: { span: Span; severity: string; title: string }[];
}

interface MarginLine {
  line: number;
  class: string;
  struck?: boolean;
  words?: string;
  /** The layer that the words point at. */
  other?: { chip: string; colour: string; name: string };
}

// The words are CSS content, so that they are never selected or copied with the text.
function part(className: string, text: string): HTMLElement {
  const element = document.createElement("span");
  element.className = className;
  element.dataset.text = text;
  return element;
}

class Fate extends WidgetType {
  private readonly identity: string;
  constructor(
    private readonly mark: MarginLine,
    private readonly columns: number,
  ) {
    super();
    this.identity = JSON.stringify([mark.words, mark.other, columns]);
  }

  override eq(other: Fate): boolean {
    return this.identity === other.identity;
  }

  toDOM(): HTMLElement {
    const { words = "", other } = this.mark;
    const room = document.createElement("span");
    room.className = "fate-room";
    room.ariaHidden = "true";
    room.style.setProperty("--columns", String(this.columns));
    const fate = room.appendChild(document.createElement("span"));
    fate.className = other ? "fate linked" : "fate";
    fate.title = other ? `${words} ${other.name}` : words;
    fate.append(part("words", words));
    if (other) fate.append(part(`chip ${other.colour}`, other.chip), part("name", other.name));
    return room;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

class Bar extends GutterMarker {
  constructor(override elementClass: string) {
    super();
  }
  override eq(other: Bar): boolean {
    return this.elementClass === other.elementClass;
  }
}

const struck = Decoration.mark({ class: "struck" });

function draw(doc: Text, margin: Margin): { text: DecorationSet; gutter: RangeSet<Bar> } {
  const text: Range<Decoration>[] = [];
  const gutter: Range<Bar>[] = [];
  for (const mark of margin.lines.filter(({ line }) => line <= doc.lines)) {
    const line = doc.line(mark.line);
    const start = line.from + line.text.search(/\S|$/);
    gutter.push(new Bar(mark.class).range(line.from));
    text.push(Decoration.line({ class: mark.class }).range(line.from));
    if (mark.struck && start < line.to) text.push(struck.range(start, line.to));
    if (mark.words) text.push(Decoration.widget({ widget: new Fate(mark, line.length), side: 1 }).range(line.to));
  }
  for (const { span, severity, title } of margin.underlines) {
    const { from, to } = rangeOf(doc, span);
    if (from < to) text.push(Decoration.mark({ class: `underline ${severity}`, attributes: { title } }).range(from, to));
  }
  return { text: Decoration.set(text, true), gutter: RangeSet.of(gutter, true) };
}

const setDrawn = StateEffect.define<ReturnType<typeof draw>>();

const field = StateField.define<ReturnType<typeof draw>>({
  create: () => ({ text: Decoration.none, gutter: RangeSet.empty }),
  update(drawn, { effects, changes }) {
    const set = effects.find((effect) => effect.is(setDrawn));
    return set ? set.value : { text: drawn.text.map(changes), gutter: drawn.gutter.map(changes) };
  },
  provide: (self) => [EditorView.decorations.from(self, ({ text }) => text), gutterLineClass.from(self, ({ gutter }) => gutter)],
});

/** Most key presses leave the margin as it is, and then cost no second update of the view. */
export function showMargin(view: EditorView, margin: Margin): void {
  const [shown, next] = [view.state.field(field), draw(view.state.doc, margin)];
  if (!same(shown.text, next.text) || !same(shown.gutter, next.gutter)) view.dispatch({ effects: setDrawn.of(next) });
}

function same<T extends RangeValue>(a: RangeSet<T>, b: RangeSet<T>): boolean {
  const [left, right] = [a.iter(), b.iter()];
  for (; left.value && right.value; left.next(), right.next()) {
    if (left.from !== right.from || left.to !== right.to || !left.value.eq(right.value)) return false;
  }
  return a.size === b.size;
}

/** follow gets the line of a fate that was clicked. */
export function margin(follow: (line: number) => void): Extension {
  return [
    field,
    EditorView.domEventHandlers({
      mousedown({ target }, view) {
        const fate = target instanceof Element && target.closest(".fate.linked");
        if (fate) follow(view.state.doc.lineAt(view.posAtDOM(fate)).number);
        return Boolean(fate);
      },
    }),
  ];
}
