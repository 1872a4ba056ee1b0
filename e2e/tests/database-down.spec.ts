import { expect } from '@playwright/test';
import { Cleanup } from '../support/Cleanup';
import { CHARGE, edit, nextPolicy } from '../support/edits';
import { withDescendants } from '../support/launcher';
import { RECONNECT } from '../support/Member';
import { expectStatuses, health, timed, transitions } from '../support/observations';
import { postgresProcess } from '../support/postgres';
import { Relay } from '../support/Relay';
import { type Replicas, SOCKET_TIMEOUT_NEAR, test } from '../support/Replicas';

/** Each begins an outage, and gives what ends it. */
const OUTAGES = {
  async stopped(replicas: Replicas) {
    await replicas.keeper.stop();
    return () => replicas.startPostgres();
  },
  frozen(replicas: Replicas) {
    const postmaster = Number(postgresProcess(replicas.keeper.dataDirectory));
    process.kill(postmaster, 'SIGSTOP');
    // Frozen, it neither starts nor reaps a child, so the list stays true.
    const processes = withDescendants(postmaster);
    processes.forEach((pid) => process.kill(pid, 'SIGSTOP'));
    return () => processes.reverse().forEach((pid) => process.kill(pid, 'SIGCONT'));
  },
};

/** The outage lasts until the clean-up that this gives is run, and no longer than the test. */
async function begin(cleanup: Cleanup, kind: keyof typeof OUTAGES, replicas: Replicas): Promise<Cleanup> {
  const outage = new Cleanup();
  cleanup.add(() => outage.run());
  outage.add(await OUTAGES[kind](replicas));
  return outage;
}

for (const kind of ['stopped', 'frozen'] as const) {
  test(`with Postgres ${kind}, streams stay up and writes get 503, and afterwards all recovers by itself`, async ({
    cleanup,
    replicas,
    crowd,
  }) => {
    const { server } = replicas.first;
    const relay = await Relay.open(cleanup, server.port);
    const version = await edit(server, kind);
    const agent = await crowd.connect(replicas.through(relay), kind, `${kind}-1`);
    await agent.expectVersion(CHARGE, version);
    const write = () => server.api.send('PUT', `/policies/${kind}`, nextPolicy(kind));

    const outage = await begin(cleanup, kind, replicas);

    for (const which of ['first', 'next']) {
      const millis = await timed(`The ${which} write is refused`, async () => expect((await write()).status).toBe(503));
      expect(millis).toBeLessThan(SOCKET_TIMEOUT_NEAR);
    }
    await timed('Readiness fails', async () => expect(await health(server, 'ready')).toBe(503));
    expect(await health(server, 'live')).toBe(200);
    await agent.call(CHARGE, 'fail');
    const newcomer = await crowd.connect(replicas.through(server), kind, `${kind}-2`);
    await newcomer.expectVersion(CHARGE, version);

    await outage.run();

    await timed('Writes work again', () => expect.poll(async () => (await write()).status, RECONNECT).toBe(200));
    await timed('The change has arrived', () => agent.expectVersion(CHARGE, version + 1));
    await expect.poll(() => health(server, 'ready')).toBe(200);
    await expectStatuses(replicas.second.server, kind, { [`${kind}-1`]: 'in-sync', [`${kind}-2`]: 'in-sync' });
    await expect.poll(() => transitions(server, `${kind}-1`)).toEqual([`${CHARGE} open`]);
    expect(relay.keepsFirst, 'the agent has its first stream').toBe(true);
  });
}
