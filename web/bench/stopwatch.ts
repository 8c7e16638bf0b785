// Timing inside the page, so that the test driver's round trips do not count.
import type { Page } from "@playwright/test";

/** What shows that an action is complete: an element, holding a text or a value. */
export interface Outcome {
  selector: string;
  text?: string;
}

/** The time from an action's first event until the page is ready and shows the outcome. */
export async function timeUntil(page: Page, outcome: Outcome, action: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(({ selector, text }) => {
    let start: number | undefined;
    for (const type of ["keydown", "click", "input", "change"]) {
      addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, once: true });
    }
    const shows = (element: Element) => (element instanceof HTMLInputElement ? element.value : element.textContent).includes(text ?? "");
    const elapsed = new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error(`the page never showed ${selector} ${text ?? ""}`)), 30_000);
      new MutationObserver((_, observer) => {
        if (start === undefined || !document.querySelector("[data-testid=app][data-state=ready]")) return;
        if (![...document.querySelectorAll(selector)].some(shows)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    return { elapsed };
  }, outcome);
  await action();
  return watch.evaluate(({ elapsed }) => elapsed);
}

/** The longest time for which the main thread ran no timer during an action. */
export async function longestBlock(page: Page, action: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle(() => {
    const state = { longest: 0, last: performance.now(), timer: 0 };
    state.timer = window.setInterval(() => {
      state.longest = Math.max(state.longest, performance.now() - state.last);
      state.last = performance.now();
    }, 4);
    return state;
  });
  await action();
  return watch.evaluate((state) => {
    clearInterval(state.timer);
    return state.longest;
  });
}
