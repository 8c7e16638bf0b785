// Connects CodeMirror to the Go package beside it, which holds the state and decides what is shown.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, insertNewlineKeepIndent, isolateHistory } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, Prec, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { difference, spliceBetween, type Splice } from "./changes";
import { colours } from "./colours";
import { completion, type Complete } from "./completion";
import { fileText, lineEnds, lineEndsOf, setLineEnds } from "./line-ends";
import { margin, showMargin, type Margin } from "./margin";
import { offsetOf } from "./positions";
import { preview, setPreview, type Edit } from "./preview";

interface Listener {
  typed(line: number): void;
  pasted(text: string): void;
  moved(line: number): void;
  scrolled(fromLine: number, toLine: number): void;
  followed(line: number): void;
  complete: Complete;
}

/** The Go type editor.setup. */
interface Setup {
  label: string;
  language: string;
  readOnly: boolean;
  placeholder: string;
  screens: boolean;
}

/** How many layers keep their undo history and scroll position while they are closed. */
const maxClosed = 50;

const fromPage = Annotation.define<boolean>();
const perLayer = new Compartment();

// Left to the browser, several lines inserted at once (by dictation or a text expander) make
// CodeMirror read back all that it has drawn, and lose the line break above the first of it.
const insertLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || !/[\r\n]/.test(data) || view.state.readOnly) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input" });
    return true;
  },
});

/** Hands pasted text to the page, so that what it does not want enters neither the document nor its history. */
function screenPastes(pasted: (text: string) => void): Extension {
  const take = (text?: string | null) => {
    if (text) pasted(text);
    return Boolean(text);
  };
  return Prec.highest(
    EditorView.domEventHandlers({
      paste: ({ clipboardData }) => take(clipboardData?.getData("text/plain")),
      beforeinput: ({ inputType, data }) => inputType === "insertText" && /[\r\n]/.test(data ?? "") && take(data),
    }),
  );
}

/** Does the same for a paste into YAML that may be something else: a whole environment, or variables or a link over all of the text. */
function screenReplacements(pasted: (text: string) => void): Extension {
  return Prec.highest(
    EditorView.domEventHandlers({
      paste: ({ clipboardData }, { state }) => {
        const text = clipboardData?.getData("text/plain") ?? "";
        const { from, to } = state.selection.main;
        const sets = (name: string) => new RegExp(`^(export |declare -x )?${name}=`, "m").test(text);
        const screened = !state.readOnly && (to - from === state.doc.length ? sets("[^\\s=]+") : sets("PATH") && sets("HOME"));
        if (screened) pasted(text);
        return screened;
      },
    }),
  );
}

class Editor {
  private readonly view: EditorView;
  private readonly common: Extension;
  private readonly closed = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
  private id?: string;
  /** The state whose text the Go package holds. */
  private known: EditorState;

  constructor(
    parent: HTMLElement,
    private readonly listener: Listener,
  ) {
    this.common = [
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      search({ top: true }),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      margin(listener.followed),
      preview,
      insertLines,
      keymap.of([
        { key: "Enter", run: insertNewlineKeepIndent },
        { key: "Tab", run: acceptCompletion },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of((update) => this.report(update)),
    ];
    this.view = new EditorView({ parent, state: this.stateOf("") });
    this.known = this.view.state;
  }

  private stateOf(text: string): EditorState {
    return EditorState.create({ doc: text, extensions: [this.common, lineEnds(text), perLayer.of([])] });
  }

  private report({ state, view, docChanged, selectionSet, viewportChanged, transactions }: ViewUpdate): void {
    const lineAt = (position: number) => state.doc.lineAt(position).number;
    if (!transactions.some((transaction) => transaction.annotation(fromPage))) {
      if (docChanged) this.listener.typed(lineAt(state.selection.main.head));
      else if (selectionSet) this.listener.moved(lineAt(state.selection.main.head));
    }
    if (viewportChanged) this.listener.scrolled(lineAt(view.viewport.from), lineAt(view.viewport.to));
  }

  /** Shows a layer, known by its identity. A change to the text of one that was shown before is a step in its undo history. */
  open(id: string, text: string): void {
    const { view, closed } = this;
    const isNew = id !== this.id && !closed.has(id);
    if (id !== this.id) {
      if (this.id !== undefined) closed.set(this.id, { state: view.state, scroll: view.scrollSnapshot() });
      const earlier = closed.get(id);
      closed.delete(id);
      for (const oldest of [...closed.keys()].slice(0, -maxClosed)) closed.delete(oldest);
      this.id = id;
      view.setState(earlier?.state ?? this.stateOf(text));
      view.dispatch({ effects: earlier?.scroll ?? EditorView.scrollIntoView(0) });
    }
    if (!isNew && text !== fileText(view.state)) {
      view.dispatch({
        changes: difference(view.state.doc.toString(), text.replace(/\r\n?/g, "\n")),
        effects: setLineEnds.of(lineEndsOf(text)),
        annotations: [fromPage.of(true), isolateHistory.of("full")],
      });
    }
    this.known = view.state;
  }

  /** Forgets the undo histories of the closed layers. */
  forget(): void {
    this.closed.clear();
    this.id = undefined;
  }

  configure(json: string): void {
    const setup = JSON.parse(json) as Setup;
    this.view.dispatch({
      effects: perLayer.reconfigure([
        colours(setup.language),
        setup.screens ? screenPastes(this.listener.pasted) : [],
        setup.language === "yaml" ? [completion(this.listener.complete), screenReplacements(this.listener.pasted)] : [],
        EditorState.readOnly.of(setup.readOnly),
        setup.placeholder ? placeholder(setup.placeholder) : [],
        EditorView.contentAttributes.of({ "aria-label": setup.label, "aria-describedby": "editor-fate", tabindex: "0" }),
      ]),
    });
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.paste" });
  }

  /** What was typed since the last call of this or of open. */
  typed(): Splice {
    const before = this.known;
    this.known = this.view.state;
    return spliceBetween(before, this.known);
  }

  margin(json: string): void {
    showMargin(this.view, JSON.parse(json) as Margin);
  }

  preview(json: string): void {
    const edits = (JSON.parse(json) as Edit[] | null) ?? [];
    const reveal = edits.slice(0, 1).map(({ span }) => EditorView.scrollIntoView(offsetOf(this.view.state.doc, span.line, 1), { yMargin: 22 }));
    this.view.dispatch({ effects: [setPreview.of(edits), ...reveal] });
  }

  /** Centres a place, with the caret on it. */
  reveal(line: number, column: number): void {
    const anchor = offsetOf(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }), annotations: fromPage.of(true) });
  }

  focus(): void {
    this.view.focus();
  }
}

Object.assign(globalThis, { confblameEditor: Editor });
