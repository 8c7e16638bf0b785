// What differs between two texts, in the forms that CodeMirror and the Go package take.
import type { EditorState } from "@codemirror/state";
import { fileText, uniformEnd } from "./line-ends";

/** How many items two sequences share at their start, and how many more at their end. */
function shared(before: ArrayLike<string>, after: ArrayLike<string>): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { head, tail };
}

/** The smallest single change from one text to another, so that caret and scroll stay put. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const { head, tail } = shared(before, after);
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** The arguments of editor.splice: a text takes the place of all but the first `head` and the last `tail` lines. */
export interface Splice {
  head: number;
  tail: number;
  text: string;
}

export function spliceBetween(before: EditorState, after: EditorState): Splice {
  const end = uniformEnd(after);
  if (!end || end !== uniformEnd(before)) return { head: 0, tail: 0, text: fileText(after) };
  const [old, now] = [before.doc.toJSON(), after.doc.toJSON()];
  const same = shared(old, now);
  // At least one line is replaced, so the kept ones keep their line ends too.
  const room = Math.min(old.length, now.length) - 1;
  const head = Math.min(same.head, room);
  const tail = Math.min(same.tail, room - head);
  return { head, tail, text: now.slice(head, now.length - tail).join(end) + (tail > 0 ? end : "") };
}
