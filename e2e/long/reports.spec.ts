import { Crowd } from '../support/Crowd';
import { CHARGE, edit } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { RECONNECT } from '../support/Member';
import { Relay } from '../support/Relay';
import type { Server } from '../support/Server';

interface History {
  points: { time: string; seconds: number; successes: number }[];
}

function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

/** The successes in the steps that begin before this time. */
async function successesBefore(server: Server, service: string, time: number): Promise<number> {
  const query = new URLSearchParams({ service, endpoint: CHARGE, range: '15m' }).toString();
  const { points } = await server.api.ok<History>('GET', `/traffic?${query}`);
  return Math.round(
    points
      .filter((point) => Date.parse(point.time) < time)
      .reduce((sum, point) => sum + point.successes * point.seconds, 0),
  );
}

test('calls whose confirmation was lost, and calls with no link, are charted once and when they were made', async ({
  cleanup,
  server,
  dashboard,
  page,
}, info) => {
  const relay = await Relay.open(cleanup, server.port);
  const agent = await new Crowd(cleanup).connect({ url: relay.url, agentToken: server.agentToken }, 'late', 'late-1');
  const succeed = (calls: number) => Promise.all(Array.from({ length: calls }, () => agent.call(CHARGE, 'succeed')));
  const reported = async () =>
    (await server.api.list<{ traffic?: { calls: number } }>('/circuits', { service: 'late' }))[0]?.traffic?.calls;
  await dashboard.open(server);

  relay.stallAnswers();
  await succeed(100);
  await expect.poll(reported).toBe(100);
  relay.refuse();
  await succeed(50);
  const lastCall = Date.now();
  await pause(25);
  await page.goto(`${server.url}/circuit?service=late&endpoint=${CHARGE}&range=5m`);
  const gap = page.getByText('The calls of 1 instance are missing since');
  await expect(gap).toBeVisible();
  await page.screenshot({ path: info.outputPath('gap.png'), fullPage: true });

  relay.pass();
  await expect.poll(() => agent.link(), RECONNECT).toBe('CONNECTED');
  // A chart ends where the newest report begins.
  await succeed(1);

  await expect.poll(() => successesBefore(server, 'late', lastCall + 10_000)).toBe(150);
  await expect(gap).toBeHidden();
});

test('the timeline has a quiet trip beside a breaker that flapped with no link, and says what was dropped', async ({
  cleanup,
  server,
  dashboard,
  page,
}, info) => {
  const relay = await Relay.open(cleanup, server.port);
  const version = await edit(server, 'noisy', { windowCalls: 1, openFor: '1ms' });
  const agent = await new Crowd(cleanup).connect({ url: relay.url, agentToken: server.agentToken }, 'noisy', 'noisy-1');
  await agent.expectVersion(CHARGE, version);
  relay.refuse();
  await expect.poll(() => agent.link()).toContain('CONNECTING');

  await agent.call('payments/refund', 'fail');
  await agent.flap(CHARGE, 1250);
  relay.pass();

  const events = (endpoint: string) =>
    server.api.list<{ time: string; to: string }>('/events', { service: 'noisy', endpoint });
  await expect.poll(async () => (await events(CHARGE))[0]?.to, RECONNECT).toBe('closed');
  expect(await events('payments/refund')).toMatchObject([{ to: 'half-open' }, { to: 'open' }]);
  const kept = await events(CHARGE);
  expect(kept.at(-1)).toMatchObject({ droppedBefore: { offline: 2501 - kept.length } });
  await dashboard.open(server);
  await page.goto(`${server.url}/timeline?service=noisy&until=${kept.at(-1)?.time ?? ''}`);
  await expect(page.getByText(`Dropped ${2501 - kept.length} earlier transitions of this breaker`)).toBeVisible();
  await page.screenshot({ path: info.outputPath('dropped.png') });
});

test('an endpoint that comes after 5,000 names that were used once is shown with its trip', async ({
  cleanup,
  server,
}) => {
  const version = await edit(server, 'ids', { windowCalls: 10, openFor: '1h' });
  const agent = await new Crowd(cleanup).connect(server, 'ids', 'ids-1');
  await agent.expectVersion('payments/first', version);
  await agent.failMany('payments/order-', 5000);

  await expect.poll(() => agent.call(CHARGE, 'fail'), { intervals: [5] }).toBe(false);

  await expect
    .poll(() => server.api.list('/circuits', { service: 'ids', endpoint: CHARGE }), RECONNECT)
    .toMatchObject([{ state: 'open' }]);
  expect(await server.api.list('/events', { service: 'ids', kind: 'trips' })).toMatchObject([{ endpoint: CHARGE }]);
  await expect.poll(async () => (await server.api.list('/circuits', { service: 'ids' })).length).toBeLessThan(2002);
});
