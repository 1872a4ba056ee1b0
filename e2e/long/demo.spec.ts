import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseEnv } from 'node:util';
import { Api } from '../support/Api';
import { expect, test } from '../support/fixtures';
import { launch, printed, stillRunning, withDescendants } from '../support/launcher';
import { freePort } from '../support/machine';
import { postgresProcess } from '../support/postgres';

interface Circuit {
  state: string;
  traffic?: { fallbacks: number };
}

const STORY = { timeout: 90_000 };

test('the demo tells its story, can be broken and mended by hand, and cleans up', async ({ cleanup, page }) => {
  test.slow();
  const port = await freePort();
  const { home, program } = await launch(cleanup, 'demo', { FUSEBOX_PORT: String(port) });
  const signInLink = await printed(program, 'Sign in');
  const switchboard = await printed(program, 'Break and mend');
  const tokens = await printed(program, 'Tokens');
  const variables = parseEnv(readFileSync(tokens, 'utf8')) as Record<string, string>;
  const api = new Api(`http://127.0.0.1:${port}`, variables.FUSEBOX_ADMIN_TOKEN);
  const circuit = async (endpoint: string) => (await api.list<Circuit>('/circuits', { endpoint }))[0];

  await test.step('five services are in sync, and the link shows them', async () => {
    await expect.poll(() => api.list('/agents', { status: 'in-sync' })).toHaveLength(14);
    expect(new Set((await api.list('/agents')).map((agent) => agent.service)).size).toBe(5);
    await page.goto(signInLink);
    await expect(page.getByRole('row').filter({ hasText: 'payments/charge' })).toBeVisible();
  });

  await test.step('a dependency turns slow, the fallback serves, and it recovers through half-open', async () => {
    await program.nextLine(/recommendations turns slow/);
    await expect.poll(async () => (await circuit('recommendations/list'))?.state).toBe('open');
    await expect.poll(async () => (await circuit('recommendations/list'))?.traffic?.fallbacks).toBeGreaterThan(0);
    await expect
      .poll(() => api.list('/events', { endpoint: 'recommendations/list' }), STORY)
      .toContainEqual(expect.objectContaining({ from: 'half-open', to: 'closed' }));
  });

  await test.step('the limit on pricing falls while its capacity is halved, and hedges beat the slow tail of search', async () => {
    const points = async (endpoint: string) =>
      (
        await api.send<{ points: { lowestLimit?: number; hedgeWins: number }[] }>(
          'GET',
          `/traffic?service=finder&endpoint=${endpoint}`,
        )
      ).body.points;
    await expect
      .poll(async () => (await points('pricing/quote')).some(({ lowestLimit = 60 }) => lowestLimit < 20), STORY)
      .toBe(true);
    await expect
      .poll(async () => (await points('search/query')).some(({ hedgeWins }) => hedgeWins > 0), STORY)
      .toBe(true);
    await page.goto(new URL('circuit?service=finder&endpoint=pricing/quote&range=5m', page.url()).href);
    await expect(page.getByRole('note', { name: 'Why the limit last moved' })).toContainText('the limit on finder-1');
    await expect(page.getByRole('img', { name: /Bulkhead use.*Lowest limit up to/ })).toBeVisible();
    await page.screenshot({ path: 'target/adaptive-limit.png', fullPage: true });
    await page.goBack();
  });

  await test.step("three services share the partner's quota, and want more", async () => {
    const limit = async () => (await api.list<{ wanted: number }>('/rate-limits'))[0];
    await expect
      .poll(limit)
      .toMatchObject({ calls: 100, instances: 7, services: ['checkout', 'orders', 'storefront'] });
    await expect.poll(async () => (await limit())?.wanted).toBeGreaterThan(100);
  });

  await test.step('a rarely used dependency dies, and the fleet opens and closes its circuit', async () => {
    await program.nextLine(/sms dies/);
    const decisions = async () =>
      (await api.list('/events', { endpoint: 'sms/send' }))
        .filter((event) => !event.instance)
        .map(({ cause }) => cause);
    await expect.poll(decisions, STORY).toEqual(expect.arrayContaining(['failure-rate', 'trials-passed']));
  });

  await test.step('payments is broken and mended from the switchboard', async () => {
    await page.goto(switchboard);
    const payments = page.getByRole('row').filter({ hasText: 'payments' });
    await payments.getByRole('button', { name: 'failing' }).click();
    await expect.poll(async () => (await circuit('payments/refund'))?.state).toBe('open');
    await payments.getByRole('button', { name: 'healthy' }).click();
    await expect.poll(async () => (await circuit('payments/refund'))?.state, STORY).toBe('closed');
  });

  await test.step('the story repeats', () => program.nextLine(/recommendations turns slow/));

  await test.step('SIGTERM leaves no process and no file, and the data of serve was never touched', async () => {
    const started = [...withDescendants(program.pid), ...withDescendants(postgresProcess(dirname(tokens)))];
    expect(started.length).toBeGreaterThan(2);
    await program.stop('SIGTERM');
    expect(stillRunning(started)).toEqual([]);
    expect(existsSync(dirname(tokens))).toBe(false);
    expect(readdirSync(home)).toEqual([]);
  });
});
