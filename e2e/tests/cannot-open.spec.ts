import { expect, test } from '../support/fixtures';

const ENDPOINT = 'misspelt-ledger/post';

test("a policy's page says why its breaker cannot open, and the fix that it offers opens it", async ({
  server,
  page,
  dashboard,
  startAgent,
}) => {
  await server.api.savePolicy('misspelt', {
    endpoint: 'misspelt-ledger/*',
    breaker: { windowCalls: 5, openFor: '1h', recordExceptions: ['java.io.IOExeption', 'java.sql.SQLException'] },
  });
  const agent = await startAgent('misspelt', 'misspelt-1');
  await agent.play(ENDPOINT, { failures: 10 });
  await dashboard.open(server);
  await dashboard.openPolicy('misspelt');

  const why = dashboard.region('Why its breaker cannot open');
  const unknown = dashboard.region('Unknown exceptions');
  await expect(why).toContainText('10 of its last 10 calls failed, with java.io.IOException');
  await expect(unknown).toContainText('No instance can load an exception class named java.io.IOExeption');
  await expect(unknown).not.toContainText('SQLException');
  await page.screenshot({ path: 'target/screenshots/cannot-open-wide.png' });

  await page.setViewportSize({ width: 375, height: 800 });
  await expect(why).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await page.screenshot({ path: 'target/screenshots/cannot-open-narrow.png' });

  await why.getByRole('button', { name: /^Set breaker.recordExceptions/ }).click();
  await dashboard.button('Save policy').click();
  await dashboard.expectApplied('Saved policy misspelt v2', 1);
  await expect(why).toBeHidden();
  await agent.play(ENDPOINT, { failures: 3 });
  expect(await agent.state(ENDPOINT)).toBe('OPEN');
});
