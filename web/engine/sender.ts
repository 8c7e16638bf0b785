import type { Request, Stack } from "./types";

/** Writes the messages of wasm/wire, which hold only the texts that the engine lacks. */
export class Sender {
  /** The numbers of the texts in the last request's stacks. */
  private held = new Map<string, number>();
  private next = 0;

  pack(request: Request): string[] {
    const first = this.next;
    const fresh: string[] = [];
    const held = new Map<string, number>();
    const texts: Record<string, number>[] = [];

    const numberOf = (name: string, text: unknown) => {
      if (typeof text !== "string") throw new TypeError(`confblame: files[${JSON.stringify(name)}] must be a string or null`);
      const number = held.get(text) ?? this.held.get(text) ?? first + fresh.push(text) - 1;
      held.set(text, number);
      return number;
    };
    const hollow = (stack?: Stack) => {
      const files = Object.entries(stack?.files ?? {});
      texts.push(Object.fromEntries(files.filter(([, text]) => text !== null).map(([name, text]) => [name, numberOf(name, text)])));
      return stack && { ...stack, files: Object.fromEntries(files.filter(([, text]) => text === null)) };
    };

    const stack = hollow(request.stack);
    const diff = request.diff && { ...request.diff, against: hollow(request.diff.against) };
    const header = JSON.stringify({ request: { ...request, stack, diff }, texts, first });
    this.held = held;
    this.next += fresh.length;
    return [header, ...fresh];
  }
}
