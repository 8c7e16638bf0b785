import type { Stack } from "../engine/types";

/** A stack to measure, with the rounds that its size allows. */
export interface Subject {
  name: string;
  stack: Stack;
  rounds: number;
}

export function report(name: string, value: number, unit = "ms"): void {
  console.log(JSON.stringify({ name, value: Math.round(value * 100) / 100, unit }));
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Collects times by name. Taking each once a round spreads the machine's noise over all of them. */
export class Samples {
  private readonly times = new Map<string, number[]>();

  add(name: string, milliseconds: number): void {
    this.times.set(name, [...(this.times.get(name) ?? []), milliseconds]);
  }

  time<T>(name: string, run: () => T): T {
    const start = performance.now();
    const result = run();
    this.add(name, performance.now() - start);
    return result;
  }

  reportMedians(subject: Subject): void {
    for (const [name, times] of this.times) report(`${name}/${subject.name}`, median(times));
  }
}
