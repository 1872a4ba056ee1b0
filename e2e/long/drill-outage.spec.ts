import { Agent } from '../support/Agent';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { Server } from '../support/Server';

test('a drill ends on time with the control plane down', async ({ cleanup }) => {
  const server = await Server.launch(cleanup);
  const agent = await Agent.launch(cleanup, server, 'shop', 'shop-1');
  const started = await adminOf(server)('inject-failure', 'stock/count', '--ttl', '15s', '--reason', 'Test', '--wait');
  expect(started.code, started.err).toBe(0);

  await server.kill();

  expect(await agent.withFallback('stock/count')).toBe('fallback');
  await expect.poll(() => agent.withFallback('stock/count')).toBe('succeeded');
  expect(await agent.link()).toBe('CONNECTING');
});
