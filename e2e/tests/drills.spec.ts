import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';

const SERVICE = 'drilled';
const ENDPOINT = 'ratings/list';

test('a drill hits one instance, says whether the fallback worked, and ends with all others at once', async ({
  server,
  startAgent,
  dashboard,
  page,
}) => {
  await server.api.savePolicy('ratings', {
    endpoint: 'ratings/*',
    timeout: { perAttempt: '200ms' },
    breaker: { windowCalls: 4, failureRatePercent: 100, openFor: '1h' },
  });
  const [first, second] = await Promise.all([startAgent(SERVICE, 'drilled-1'), startAgent(SERVICE, 'drilled-2')]);
  const admin = adminOf(server);
  await first.play(ENDPOINT, { successes: 1 });
  await dashboard.open(server);
  await dashboard.circuit(SERVICE, ENDPOINT).getByRole('link', { name: ENDPOINT }).click();
  const failures = dashboard.rows('Drills').filter({ hasText: 'with failures' });

  await test.step('from the circuit’s page', async () => {
    await dashboard.choose(page.getByRole('main'), 'Inject failures');
    await expect(dashboard.field('Expires after')).not.toContainText('Unlimited');
    await dashboard.field('Reason').fill('Fallback test');
    await dashboard.field('Instance').fill('drilled-1');
    await dashboard.confirm('Inject failures');
    await dashboard.expectApplied(`Started a drill with failures on ${ENDPOINT} for instance drilled-1`, 1);

    expect(await second.withFallback(ENDPOINT)).toBe('succeeded');
    for (let call = 0; call < 3; call++) {
      expect(await first.withFallback(ENDPOINT)).toBe('fallback');
    }
    await expect(failures).toContainText('YesIt hit 3 calls, and 3 failed. A fallback served all of those.');
  });

  await test.step('a call with no fallback shows, and so does the trip as a drill’s', async () => {
    expect(await first.withoutFallback(ENDPOINT)).toBe('InjectedFailureException');
    await expect(failures).toContainText('Not always');
    await expect(page.getByText('Open in a drill')).toBeVisible();
    await expect(dashboard.rows('Trips')).toContainText(['in a drill']);
    await page.setViewportSize({ width: 390, height: 800 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
    await page.setViewportSize({ width: 1400, height: 900 });
  });

  await test.step('from the command line', async () => {
    const order = [ENDPOINT, '--service', SERVICE, '--reason', 'Timeout test'];
    const started = await admin('inject-delay', ...order, '--delay', '5s', '--wait');
    expect(started.code, started.err).toBe(0);
    expect(await second.withoutFallback(ENDPOINT)).toBe('CallTimeoutException');
    await expect(dashboard.rows('Drills').filter({ hasText: 'a delay of 5s' })).toContainText('None ran');
    expect((await admin('drills', '--service', SERVICE)).out).toMatch(/inject-failure .* 4 +4 +3\n/);
  });

  await test.step('one button ends both, and their results stay', async () => {
    await dashboard.button('End all drills', dashboard.overrideBar).click();
    await dashboard.expectApplied('Ended 2 drills', 2);
    expect(await second.withoutFallback(ENDPOINT)).toBe('succeeded');
    await expect(failures).toContainText(/Ended.*Not always/);
    expect(await admin('end-drills')).toMatchObject({ code: 0, err: 'No drill is active.\n' });
  });
});
