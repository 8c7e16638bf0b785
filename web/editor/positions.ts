import type { Text } from "@codemirror/state";

/** The engine's api.Span: lines and columns count from 1, columns in code points. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export function offsetOf(doc: Text, line: number, column: number): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(line, 1));
  let units = 0;
  for (let at = 1; at < column && units < text.length; at++) units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  return from + units;
}

export function rangeOf(doc: Text, span: Span): { from: number; to: number } {
  const from = offsetOf(doc, span.line, span.column);
  return { from, to: Math.max(from, offsetOf(doc, span.endLine, span.endColumn)) };
}
