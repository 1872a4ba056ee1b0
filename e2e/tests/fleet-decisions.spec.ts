import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Cleanup } from '../support/Cleanup';
import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { inspect } from '../support/inspect';

interface Message {
  type: string;
  circuits?: { endpoint: string }[];
}

/** A webhook on this machine, and the messages that it has been sent. */
async function startReceiver(cleanup: Cleanup) {
  const messages: Message[] = [];
  const receiver = createServer((request, response) => {
    void json(request).then((message) => {
      messages.push(message as Message);
      response.writeHead(204).end();
    });
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => receiver.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`, messages };
}

test("a limit's page shows each instance's share, and marks one that falls silent", async ({
  cleanup,
  server,
  page,
  dashboard,
  startAgent,
}) => {
  const endpoint = 'quota/a&b=<c> #é+%';
  const rateLimit = { calls: 12, per: '1s', scope: 'fleet' };
  await server.api.savePolicy('quota', { endpoint: 'quota/*', rateLimit });
  await dashboard.open(server);
  await dashboard.openPolicy('quota');
  await expect(dashboard.region('Shared across the fleet')).toContainText('No instance is taking it yet.');

  const crowd = new Crowd(cleanup);
  const members = await Promise.all(['routes-1', 'routes-2'].map((name) => crowd.connect(server, 'routes', name)));
  const lone = await startAgent('tours', 'tours-1');
  await Promise.all(members.map((member) => member.expectVersion(endpoint, 1)));
  await Promise.all([...members, lone].map((caller) => caller.keepCalling(endpoint)));
  const link = page.getByRole('link', { name: `quota on ${endpoint}` });
  const heading = dashboard.heading(`Limit quota on ${endpoint}`);

  await test.step('three instances that each want more than the whole limit get a third of it', async () => {
    await link.click();
    await expect(heading).toBeVisible();
    await expect(dashboard.rows('Shares').getByRole('rowheader')).toHaveText(['routes-1', 'routes-2', 'tours-1']);
    await expect(dashboard.rows('Shares').locator('td:nth-child(3)')).toHaveText(['4', '4', '4']);
    await expect(dashboard.region('Totals')).toContainText('Limit 12');
    await expect(page.getByText('Demand above limit', { exact: true })).toBeVisible();
  });

  await test.step("the list and the circuit's page lead to it too", async () => {
    await dashboard.goTo('Limits');
    await expect(dashboard.rows('Limits', '12 calls a second')).toContainText('routes, tours');
    await dashboard.goTo('Fleet');
    await dashboard.circuit('routes', endpoint).getByRole('link', { name: endpoint }).click();
    await page.getByRole('link', { name: 'Each instance’s share' }).press('Enter');
    await expect(heading).toBeVisible();
  });

  await test.step('the share of an instance that hangs is kept free', async () => {
    lone.program.signal('SIGSTOP');
    try {
      await expect(dashboard.rows('Shares', 'tours-1')).toContainText('Not heard from Its share is kept free.');
    } finally {
      lone.program.signal('SIGCONT');
    }
  });
});

test('a fleet trip is one entry and one message, and an instance that starts meanwhile starts open', async ({
  cleanup,
  server,
  page,
  dashboard,
}) => {
  const endpoint = 'telex/send';
  const { url, messages } = await startReceiver(cleanup);
  const { target } = await server.api.ok<{ target: { id: string } }>('POST', '/notification-targets', {
    name: 'telex-desk',
    url,
  });
  cleanup.add(() => server.api.ok('DELETE', `/notification-targets/${target.id}`));
  const breaker = { scope: 'fleet', windowCalls: 8, minimumCalls: 8, openFor: '1h' };
  await server.api.savePolicy('telex', { endpoint: 'telex/*', breaker });
  const crowd = new Crowd(cleanup);
  const members = await Promise.all([1, 2, 3, 4].map((number) => crowd.connect(server, 'wire', `wire-${number}`)));
  await Promise.all(members.map((member) => member.expectVersion(endpoint, 1)));
  const why = 'The fleet opened it: 8 of 8 pooled calls failed (100%), threshold 50%, policy telex v1.';
  const who = '4 of 4 instances that made calls were failing: wire-1, wire-2, wire-3, wire-4.';

  await test.step('two failures on each of four instances open a breaker that needs eight', async () => {
    for (const member of [...members, ...members]) {
      expect(await member.call(endpoint, 'fail')).toBe(true);
    }
    for (const member of members) {
      await expect.poll(() => member.state(endpoint)).toBe('OPEN');
    }
  });

  await test.step('a new instance is open without having made a call', async () => {
    const late = await crowd.connect(server, 'wire', 'wire-5');
    await expect.poll(() => late.state(endpoint)).toBe('OPEN');
    expect(await late.call(endpoint, 'succeed')).toBe(false);
  });

  await test.step("the incident's card and the circuit's page say that the fleet decided", async () => {
    await dashboard.open(server);
    const card = page.getByRole('article', { name: 'telex' });
    await expect(card).toContainText(why + who);
    await inspect(page, 'fleet-trip-card');
    await card.getByRole('link', { name: `wire → ${endpoint}` }).click();
    await expect(dashboard.region('Why')).toContainText(why + who);
    await expect(dashboard.rows('Instances', 'Open')).toHaveCount(5);
    await expect(dashboard.rows('Trips')).toHaveText([/The fleet/]);
  });

  await test.step('there is one message, and one entry in the timeline', async () => {
    const told = () => messages.filter(({ circuits }) => circuits?.some((circuit) => circuit.endpoint === endpoint));
    await expect.poll(told).toMatchObject([{ type: 'circuit-opened', circuits: [{ evidence: { calls: 8 } }] }]);
    await dashboard.goTo('Timeline');
    await expect(dashboard.rows('Timeline', endpoint)).toContainText([`${why} ${who}`]);
    expect(await server.api.list('/events', { endpoint, type: 'transition' })).toHaveLength(1);
    expect(told()).toHaveLength(1);
  });
});

test('a thousand shares are paged and searched, and instances that are left out are named', async ({
  server,
  page,
  dashboard,
}) => {
  // No machine that runs the tests holds so many agents, so these three replies are made up.
  const shares = Array.from({ length: 1000 }, (_, number) => ({
    service: 'many',
    instance: number === 0 ? `<b>${'a-very-long-name'.repeat(10)}` : `many-${number}`,
    share: 5 + (number % 11),
    fallbackShare: 10,
    wanted: 3 + (number % 17),
    used: 3 + (number % 3),
    silent: number === 900,
  }));
  const totals = { used: 4000, wanted: 11_000, instances: 1000, silent: 1, services: ['many'] };
  const replies = {
    'rate-limits': { items: [{ policy: 'many', calls: 10_000, perMillis: 60_000, ...totals }], total: 1 },
    'rate-limit-shares': { items: shares, total: shares.length },
    'fleet-decisions': { deciding: true, leftOut: [{ service: 'many', instance: 'many-7' }] },
  };
  for (const [path, reply] of Object.entries(replies)) {
    await page.route(`**/api/v1/${path}*`, (route) => route.fulfill({ json: reply }));
  }

  await dashboard.open(server);
  await expect(page.getByRole('status').filter({ hasText: 'Too many endpoints' })).toContainText('many-7 (many)');
  await dashboard.goTo('Limits');
  await dashboard.rows('Limits').getByRole('link', { name: 'many' }).click();
  await expect(dashboard.rows('Shares')).toHaveCount(100);
  await expect(dashboard.rows('Shares').first()).toContainText('many-900');
  await dashboard.button('Next page').click();
  await expect(dashboard.rows('Shares').first()).toContainText('many-99');
  await dashboard.field('Search').fill('-90');
  await expect(dashboard.rows('Shares')).toHaveCount(11);
  await inspect(page, 'many-shares');
  await dashboard.field('Search').fill('<b>');
  await expect(dashboard.rows('Shares')).toHaveCount(1);
  await inspect(page, 'long-share');
});
