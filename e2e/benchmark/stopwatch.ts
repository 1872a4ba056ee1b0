import type { Page } from '@playwright/test';
import { medianAndRange } from './forceOpen';

/** The time of day at the first frame in which some element of this kind has this text. Start it before the cause. */
export async function whenShown(page: Page, selector: string, text: RegExp): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(
    ({ selector: wanted, source }) => ({
      shown: new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          if (
            Array.from(document.querySelectorAll(wanted)).some((element) =>
              new RegExp(source).test(element.textContent),
            )
          ) {
            observer.disconnect();
            requestAnimationFrame(() => resolve(Date.now()));
          }
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
      }),
    }),
    { selector, source: text.source },
  );
  return () => watch.evaluate(({ shown }) => shown);
}

const WARM_UP_ROUNDS = 3;

/** The median and the range, after some rounds to warm up. The pauses are uneven, to fall on every phase of the server's timers. */
export async function sample(page: Page, rounds: number, measure: (round: number) => Promise<number>): Promise<string> {
  const samples: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    await page.waitForTimeout(700 + ((round * 379) % 900));
    samples.push(await measure(round));
  }
  return medianAndRange(samples.slice(WARM_UP_ROUNDS));
}
