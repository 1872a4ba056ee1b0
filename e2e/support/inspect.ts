import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const SCREENS = [
  { name: 'wide', size: { width: 1440, height: 900 }, colorScheme: 'light' },
  { name: 'narrow', size: { width: 375, height: 800 }, colorScheme: 'dark' },
] as const;

/** Leaves a screenshot of each screen in target/screenshots, for people to look at. */
export async function inspect(page: Page, name: string) {
  await expect(page.getByText('Loading…')).toHaveCount(0);
  for (const screen of SCREENS) {
    const label = `${name}-${screen.name}`;
    await page.setViewportSize(screen.size);
    await page.emulateMedia({ colorScheme: screen.colorScheme });
    const { violations } = await new AxeBuilder({ page })
      .options({ resultTypes: ['violations'] })
      .setLegacyMode()
      .analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ''}`)),
        label,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${label}`)
      .toBeLessThanOrEqual(screen.size.width);
    await page.screenshot({ path: `target/screenshots/${label}.png`, fullPage: true });
    await page.mouse.wheel(0, 5000);
    await expect.soft(page.locator('.environment'), label).toBeInViewport();
    await page.mouse.wheel(0, -5000);
  }
}
