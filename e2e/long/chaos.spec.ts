import { expect } from '@playwright/test';
import type { Api } from '../support/Api';
import { Dice } from '../support/chaos/Dice';
import { type Target, wreakHavoc } from '../support/chaos/faults';
import { DRILLS, Operator } from '../support/chaos/Operator';
import { CHARGE, edit } from '../support/edits';
import type { Member } from '../support/Member';
import { timed } from '../support/observations';
import { Relay } from '../support/Relay';
import { type Replica, test } from '../support/Replicas';

// The seed repeats the choices. How they interleave is up to the machine.
const SEED = process.env.CHAOS_SEED ?? '1';
const SECONDS = Number(process.env.CHAOS_SECONDS ?? 20);
const SERVICES = ['chaos-a', 'chaos-b', 'chaos-c', 'chaos-d', 'chaos-e'];

/** The agents that do not run what the database holds, or that this replica does not show as in sync. */
async function stragglers(api: Api, agents: Member[]): Promise<string[]> {
  const [policies, overrides] = await Promise.all([api.list('/policies'), api.list('/overrides')]);
  const listed = (await Promise.all(SERVICES.map((service) => api.list('/agents', { service })))).flat();
  const found: string[] = [];
  for (const agent of agents) {
    const isForced = (drill: string) =>
      overrides.some(({ service, endpoint }) => service === agent.service && endpoint === drill);
    const wanted = [
      'in-sync',
      policies.find(({ name }) => name === agent.service)?.version,
      ...DRILLS.map((drill) => (isForced(drill) ? 'OPEN' : 'CLOSED')),
    ].join();
    const actual = [
      listed.find(({ instance }) => instance === agent.instance)?.status,
      ...(await Promise.all([agent.version(CHARGE), ...DRILLS.map((drill) => agent.state(drill))])),
    ].join();
    if (actual !== wanted) {
      found.push(`${agent.instance} has ${actual}, not ${wanted}`);
    }
  }
  return found;
}

test('under random edits, overrides, kills and cuts, nothing is lost, nobody goes back, all converge and no call fails', async ({
  cleanup,
  replicas,
  crowd,
}) => {
  test.setTimeout((SECONDS + 300) * 1000);
  console.log(`      CHAOS_SEED=${SEED} CHAOS_SECONDS=${SECONDS}`);
  const withDoor = async (replica: Replica) => ({ ...replica, door: await Relay.open(cleanup, replica.server.port) });
  const targets: [Target, Target] = [await withDoor(replicas.first), await withDoor(replicas.second)];
  const servers = targets.map(({ server }) => server);
  const doors = replicas.through(...targets.map(({ door }) => door));
  const agents: Member[] = [];
  for (const service of SERVICES) {
    await edit(replicas.first.server, service);
    const names = Array.from({ length: 10 }, (_, number) => `${service}-${number}`);
    agents.push(...(await Promise.all(names.map((name) => crowd.connect(doors, service, name)))));
  }
  await Promise.all(agents.map((agent) => agent.keepCalling(CHARGE)));
  const operator = new Operator(new Dice(`${SEED} writes`), servers, SERVICES);
  const havocOver = new AbortController();

  await Promise.all([
    operator.workUntil(havocOver.signal),
    wreakHavoc(new Dice(`${SEED} faults`), targets, SECONDS).finally(() => havocOver.abort()),
  ]);

  await timed('All have converged', async () => {
    await replicas.mend();
    for (const { api } of servers) {
      const patience = { timeout: 90_000, message: 'agents that have not converged' };
      await expect.soft.poll(() => stragglers(api, agents).catch(String), patience).toEqual([]);
    }
  });
  console.log(`      Writes: ${JSON.stringify(operator.counts)}`);
  expect.soft(operator.counts.acknowledged).toBeGreaterThan(0);
  expect.soft(operator.surprises, 'answers other than success and 503').toEqual([]);
  expect.soft(await operator.lostWrites(replicas.keeper.api), 'lost writes').toEqual([]);
  for (const agent of agents) {
    const versions = await agent.versionsSeen();
    expect.soft(versions.length, `versions that ${agent.instance} ran`).toBeGreaterThan(0);
    expect.soft(versions, `${agent.instance} never goes back`).toEqual(versions.toSorted((a, b) => a - b));
    const { succeeded, failed } = await agent.tally();
    expect.soft(succeeded, `calls of ${agent.instance}`).toBeGreaterThan(0);
    expect.soft(failed, `failed calls of ${agent.instance}`).toBe(0);
  }
});
