import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';

const A_MINUTE_OF_TRAFFIC = { timeout: 150_000 };
const ENDPOINT = 'tuned-rates/get';

test('a bad policy goes from advice through replay and shadow to promotion, and a harmful canary aborts itself', async ({
  cleanup,
  server,
  page,
  dashboard,
  startAgent,
}) => {
  test.slow();
  const run = adminOf(server);
  await server.api.savePolicy('tuned-rates', {
    endpoint: 'tuned-rates/*',
    timeout: { perAttempt: '30s' },
    breaker: { failureRatePercent: 25, windowCalls: 20, openFor: '1s' },
  });
  // The draws of these names are 41% and 16%.
  const rest = await startAgent('tuned', 'tuned-1');
  const canary = await startAgent('tuned', 'tuned-2');
  await rest.keepCallingFlaky(ENDPOINT);
  await canary.keepCallingFlaky(ENDPOINT);
  await canary.keepCalling('tuned-bare/get');
  await dashboard.open(server);

  await test.step('the list has the advice, and the editor its remedy', async () => {
    await dashboard.goTo('Policies');
    await expect(dashboard.rows('Advice', 'tuned-rates')).toContainText('chance alone opens it', A_MINUTE_OF_TRAFFIC);
    expect((await run('check')).out).toMatch(/critical +tuned-rates +trips-on-normal-traffic/);
    await dashboard.rows('Advice').getByRole('link', { name: 'tuned-rates' }).click();
    await dashboard
      .region('Advice')
      .getByRole('button', { name: /^Set breaker/ })
      .click();
    await expect(dashboard.region('Advice')).toBeHidden();
  });

  await test.step('the replay and the shadow both find that it stays closed', async () => {
    await dashboard.button('Replay').click();
    await expect(dashboard.region('Replay')).toContainText(/would have opened 0 times.*, against [1-9]/);
    await expect(dashboard.region('Replay').getByRole('img')).toBeVisible();
    await page.screenshot({ path: 'target/screenshots/replay.png' });
    await dashboard.button('Shadow').click();
    await expect(dashboard.region('Shadow')).toContainText(
      /would have rejected 0 and opened 0 times. The live breaker rejected [1-9]/,
      A_MINUTE_OF_TRAFFIC,
    );
    await page.screenshot({ path: 'target/screenshots/shadow.png' });
    expect((await run('candidate', 'compare', 'tuned-rates')).out).toMatch(/^shadow +- +- +- +0 +- +0/m);
    await dashboard.button('Promote').click();
    await expect(dashboard.lastChange).toContainText('Promoted the shadow to policy tuned-rates v2.');
    await expect(dashboard.rows('History', 'v2')).toContainText('breaker.failureRatePercent: 25 →');
  });

  await test.step('a canary that opens at once is aborted, and the other instance never ran it', async () => {
    await expect.poll(() => rest.state(ENDPOINT)).toBe('CLOSED');
    await page.locator('[name="breaker.failureRatePercent"]').fill('5');
    await dashboard.button('Canary').click();
    await dashboard.field('Share of instances (%)').fill('20');
    await dashboard.button('Start the canary').click();
    await dashboard.answerRisk('would open on the usual traffic', 'Go ahead');
    await expect(dashboard.region('Canary')).toContainText('The canary is clearly worse', A_MINUTE_OF_TRAFFIC);
    await expect(dashboard.region('Canary')).toBeHidden(A_MINUTE_OF_TRAFFIC);

    await expect(page.getByRole('status').filter({ hasText: 'Fusebox aborted the canary' })).toBeVisible();
    const trips = await server.api.list('/events', { endpoint: ENDPOINT, type: 'transition' });
    const underCanary = trips.filter(({ policyVersion }) => policyVersion === 3);
    expect([...new Set(underCanary.map(({ instance }) => instance))]).toEqual(['tuned-2']);
    const [aborted] = await server.api.list('/events', { type: 'canary-aborted' });
    expect(aborted).toMatchObject({ policy: 'tuned-rates', reason: expect.stringContaining('clearly worse') });
    expect(aborted).not.toHaveProperty('author');
  });

  await test.step('an endpoint with no policy is suggested one, in the editor and in a terminal', async () => {
    await page.goto(`${server.url}/new-policy?service=tuned&endpoint=tuned-bare/get`);
    await dashboard.field('Agreed p99').fill('2s');
    await dashboard.button('Suggest').click();
    await expect(dashboard.rows('Reasons', 'timeout.perAttempt')).toContainText('the agreed 2s');
    await expect(page.locator('[name="timeout.perAttempt"]')).toHaveValue('3s');
    await page.screenshot({ path: 'target/screenshots/suggestion.png' });
    await dashboard.button('Save policy').click();
    await expect(dashboard.heading('Policy tuned-tuned-bare-get')).toBeVisible();

    const file = join(temporaryDirectory(cleanup), 'draft.yaml');
    const suggested = await run('suggest', 'tuned-bare/get', '--service', 'tuned', '--latency', '4s');
    writeFileSync(file, suggested.out);
    expect((await run('check', file)).err).toContain('Nothing was found');
    expect((await run('replay', file)).out).toContain('would have opened 0 times');
    expect((await run('candidate', 'canary', file, '--label', 'zone=east', '--auto-abort', '--wait')).code).toBe(0);
    expect((await run('candidate', 'change', 'tuned-tuned-bare-get', '--percent', '50')).code).toBe(0);
    await page.goto('about:blank');
    await server.kill();
    await server.start();
    expect((await run('candidate', 'list')).out).toMatch(/tuned-tuned-bare-get +2 +canary +50%/);
    expect((await run('candidate', 'promote', 'tuned-tuned-bare-get')).code).toBe(0);
    expect(await run('candidate', 'abort', 'tuned-tuned-bare-get')).toMatchObject({
      code: 1,
      err: expect.stringContaining('has no shadow and no canary'),
    });
  });
});
