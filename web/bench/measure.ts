/** Hands one sample to core/cmd/bench, which prints the median of those with the same name. */
export function report(name: string, value: number): void {
  console.log(JSON.stringify({ name, value }));
}

export function time<T>(name: string, run: () => T): T {
  const start = performance.now();
  const result = run();
  report(name, performance.now() - start);
  return result;
}

/** Runs a round at least three times, and often enough to fill a second. */
export async function repeat(round: () => Promise<void>): Promise<void> {
  const start = performance.now();
  for (let done = 0; done < 3 || performance.now() - start < 1000; done++) await round();
}
