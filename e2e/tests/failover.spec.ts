import { Crowd } from '../support/Crowd';
import { CHARGE, edit, forceOpen, nextPolicy } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { RECONNECT } from '../support/Member';
import { health, timed } from '../support/observations';
import { Relay } from '../support/Relay';
import { Server } from '../support/Server';
import { SystemPostgres } from '../support/SystemPostgres';

test('the server follows a promotion by itself, and is not ready on a read-only node', async ({ cleanup }) => {
  const primary = await SystemPostgres.launch(cleanup);
  const standby = await primary.standby();
  const toPrimary = await Relay.open(cleanup, primary.port);
  const toStandby = await Relay.open(cleanup, standby.port);
  const hosts = `127.0.0.1:${toPrimary.port},127.0.0.1:${toStandby.port}`;
  const server = await Server.launch(cleanup, { FUSEBOX_DB_URL: `postgres://postgres@${hosts}/fusebox` });
  const agent = await new Crowd(cleanup).connect(server, 'failover', 'failover-1');
  const version = await edit(server, 'failover');
  const write = async () => (await server.api.send('PUT', '/policies/failover', nextPolicy('failover'))).status;

  await test.step("the primary's address leads to the standby, which is not promoted yet", async () => {
    await primary.stop();
    toPrimary.retarget(standby.port);
    await expect.poll(() => health(server, 'ready')).toBe(503);
    expect(await write()).toBe(503);
  });

  await test.step('that address goes silent, and the standby is promoted', async () => {
    toPrimary.drop();
    await standby.run('select pg_promote()');
    await timed('Writes work again', () => expect.poll(write, RECONNECT).toBe(200));
    await agent.expectVersion(CHARGE, version + 1);
    await expect.poll(() => health(server, 'ready')).toBe(200);
  });

  await forceOpen(server, 'failover', CHARGE);
  await expect.poll(() => agent.state(CHARGE)).toBe('OPEN');
  expect(await server.api.list('/policies/failover/history')).toHaveLength(2);
});
