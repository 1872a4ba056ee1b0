import { expect } from '@playwright/test';
import { Crowd } from '../support/Crowd';
import { CHARGE, edit, nextPolicy } from '../support/edits';
import { timed } from '../support/observations';
import type { Server } from '../support/Server';
import { expectRefusal, test } from './cappedServer';

const MEGABYTE = 1 << 20;

async function put(server: Server, body: string | Buffer | ReadableStream) {
  const headers = { Authorization: `Bearer ${server.adminToken}` };
  const response = await fetch(`${server.url}/api/v1/policies/padded`, {
    method: 'PUT',
    headers,
    body,
    duplex: 'half',
  } as RequestInit);
  return { status: response.status, body: (await response.json()) as Record<string, unknown> };
}

test('a body of 1 MB is taken, and larger ones are refused, also many at once', async ({ capped }) => {
  const padded = (bytes: number) => JSON.stringify(nextPolicy('padded')).padEnd(bytes);

  expect((await put(capped, padded(MEGABYTE))).status).toBe(201);
  expectRefusal(await put(capped, padded(MEGABYTE + 1)), 413, '1 MB');
  await timed('A body of 300 MB is refused', async () => {
    expectRefusal(await put(capped, Buffer.alloc(300 * MEGABYTE, ' ')), 413, '1 MB');
  });
  const large = Buffer.alloc(8 * MEGABYTE, ' ');
  for (const reply of await Promise.all(Array.from({ length: 40 }, () => put(capped, large)))) {
    expectRefusal(reply, 413, '1 MB');
  }
});

test('many chunked bodies at once, which announce no length, are refused too', async ({ capped }) => {
  const large = new Blob([Buffer.alloc(7 * MEGABYTE, ' ')]);

  for (const reply of await Promise.all(Array.from({ length: 60 }, () => put(capped, large.stream())))) {
    expectRefusal(reply, 413, '1 MB');
  }
});

test('bulk requests that are each within the limits cannot together exhaust the heap', async ({ capped: { api } }) => {
  const empties = (count: number) => Array.from({ length: count }, () => ({}));
  const together = (count: number, body: object) =>
    Promise.all(Array.from({ length: count }, () => api.send('POST', '/diffs', body)));

  await timed('Four lists of 2.6 million items are refused', async () => {
    (await together(4, { items: empties(2_600_000) })).forEach((reply) => expectRefusal(reply, 413, '20,000 entries'));
  });
  const nested = { items: Array.from({ length: 990 }, () => ({ description: empties(1000) })) };
  (await together(12, nested)).forEach((reply) => expectRefusal(reply, 400, 'items[0]'));
});

test('names of 200 characters are taken, and longer ones are refused by field', async ({ capped: { api } }) => {
  const name = 'n'.repeat(200);
  const policy = { endpoint: name, service: name };
  const order = { ...policy, instance: name, action: 'no-retries', reason: 'Long names' };

  await api.savePolicy(name, policy);
  const { id } = await api.ok<{ id: string }>('POST', '/overrides', order);
  await api.ok('DELETE', `/overrides/${id}`);

  for (const length of [201, 3000]) {
    expectRefusal(await api.send('PUT', `/policies/${'n'.repeat(length)}`, policy), 400, 'name must be at most 200');
  }
  for (const tooLong of ['n'.repeat(201), 'n'.repeat(1_000_000)]) {
    for (const field of ['endpoint', 'service', 'instance']) {
      const reply = await api.send('POST', '/overrides', { ...order, [field]: tooLong });
      expectRefusal(reply, 400, `${field} must be at most 200`);
    }
    expectRefusal(await api.send('PUT', `/policies/${name}`, { endpoint: tooLong }), 400, 'endpoint must be at most');
  }
});

test('windows of 10,000 calls and of an hour run in an agent, and larger ones are refused', async ({
  cleanup,
  capped,
}) => {
  const agent = await new Crowd(cleanup).connect(capped, 'windows', 'windows-1');

  for (const breaker of [{ windowCalls: 10_000 }, { windowTime: '1h' }]) {
    await agent.expectVersion(CHARGE, await edit(capped, 'windows', breaker));
    expect(await agent.call(CHARGE, 'fail')).toBe(true);
  }

  for (const [field, values] of Object.entries({ windowCalls: [10_001, 1e18], windowTime: ['3601s', '1000000000h'] })) {
    for (const value of values) {
      const reply = await capped.api.send('PUT', '/policies/windows', nextPolicy('windows', { [field]: value }));
      expectRefusal(reply, 400, `breaker.${field}`);
    }
  }
});
