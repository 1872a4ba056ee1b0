import { Agent } from '../support/Agent';
import type { Api } from '../support/Api';
import { expect, test } from '../support/fixtures';
import { Server } from '../support/Server';

async function expectCallsToGoOn(agent: Agent) {
  const { succeeded } = await agent.tally();
  await expect.poll(async () => (await agent.tally()).succeeded).toBeGreaterThan(succeeded + 5);
  expect((await agent.tally()).failed).toBe(0);
}

/** Saves one policy after another until the server stops answering, and notes those that it acknowledged. */
async function writeUntilCutOff(api: Api, acknowledged: unknown[]) {
  for (let number = 0; ; number++) {
    const policy = { endpoint: `burst/${number}`, service: 'nobody', timeout: { total: '1s' } };
    const reply = await api.send('PUT', `/policies/burst-${number}`, policy).catch(() => undefined);
    if (!reply) {
      return;
    }
    expect(reply.status).toBe(201);
    acknowledged.push(reply.body);
  }
}

test('after kill -9 and a restart, writes are kept, and agents and the page come back', async ({
  cleanup,
  dashboard,
}) => {
  const server = await Server.launch(cleanup);
  const { api } = server;
  const breaker = { windowCalls: 2, openFor: '1h' };
  await api.savePolicy('payments', { endpoint: 'payments/*', timeout: { total: '1m' } });
  await api.savePolicy('doomed', { endpoint: 'doomed/*', breaker });
  await api.ok('DELETE', '/policies/doomed');
  const acknowledged: unknown[] = [await api.savePolicy('payments', { endpoint: 'payments/*', breaker })];
  const override = await api.ok('POST', '/overrides', { action: 'force-open', endpoint: 'fraud/*', reason: 'Drill' });
  const agents = await Promise.all([
    Agent.launch(cleanup, server, 'checkout', 'checkout-1'),
    Agent.launch(cleanup, server, 'checkout', 'checkout-2'),
  ]);
  const [agent] = agents;
  await Promise.all(agents.map((each) => each.keepCalling('payments/charge')));
  await dashboard.open(server);
  const row = dashboard.circuit('checkout', 'payments/charge');
  await expect(row).toContainText('2 closed');
  const expectNoReload = dashboard.watchForReload();

  await test.step('the server is killed in the middle of a run of writes', async () => {
    const writing = writeUntilCutOff(api, acknowledged);
    await expect.poll(() => acknowledged.length).toBeGreaterThan(20);
    await server.kill();
    await writing;
  });

  await test.step('the page says so, and no longer looks healthy', async () => {
    await expect(dashboard.outageBanner).toBeVisible();
    await expect(dashboard.stateOf(row)).toHaveText('Was closed');
  });

  await test.step('calls go on, under the same policies and overrides', async () => {
    for (const each of agents) {
      await expect.poll(() => each.link()).toBe('CONNECTING');
      await expectCallsToGoOn(each);
    }
    expect(await agent.succeed('fraud/score')).toBe('rejected');
    await agent.play('payments/refund', { failures: 2 });
    expect(await agent.succeed('payments/refund')).toBe('rejected');
  });

  await test.step('after a restart, every acknowledged write is there', async () => {
    await Promise.all([server.start(), expectCallsToGoOn(agent)]);
    expect(await api.list('/policies')).toEqual(expect.arrayContaining(acknowledged));
    expect(await api.list('/policies/payments/history')).toHaveLength(2);
    expect((await api.send('GET', '/policies/doomed')).status).toBe(404);
    expect(await api.list('/overrides')).toEqual([override]);
  });

  await test.step('the agents and the page come back by themselves, with the trip that was missed', async () => {
    for (const each of agents) {
      await expect.poll(() => each.link(), { timeout: 60_000 }).toBe('CONNECTED');
    }
    await expect(dashboard.outageBanner).toBeHidden();
    await expect(dashboard.stateOf(row)).toHaveText('Closed');
    await expect(dashboard.circuit('checkout', 'payments/refund')).toContainText('2 of 2 calls failed (100%)');
    await dashboard.goTo('Instances');
    await expect(dashboard.rows('Instances', 'In sync')).toHaveCount(2);
    expectNoReload();
  });

  await test.step('a new change reaches them, and no call was lost at any time', async () => {
    await dashboard.goTo('Overrides');
    await dashboard.release(dashboard.rows('Active overrides', 'Drill'));
    await dashboard.expectApplied('Released the force-open on fraud/*', 2);
    for (const each of agents) {
      expect(await each.succeed('fraud/score')).toBe('succeeded');
      await expectCallsToGoOn(each);
    }
  });
});
