import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import type { Member } from '../support/Member';
import { Server } from '../support/Server';
import { forceOpenMillis, medianAndRange } from './forceOpen';

const POLICIES = 10_000;
const APPLIES = 3;
const INSTANCES = 20;
const BREAKERS_EACH = 30;
const FLAPPING_MILLIS = 90_000;

let ordered = 0;

/** One begins every so many milliseconds, whether or not the last has arrived. Each has an endpoint of its own. */
async function ordersDuring(work: Promise<unknown>, server: Server, agent: Member, every = 100): Promise<number[]> {
  const orders: Promise<number>[] = [];
  const done = work.then(() => true);
  do {
    orders.push(forceOpenMillis(server, agent, `drill/${ordered++}`));
  } while (!(await Promise.race([done, setTimeout(every, false)])));
  return Promise.all(orders);
}

function policyFile(round: number, serviceOf: (index: number) => string | undefined): string {
  return Array.from({ length: POLICIES }, (_, index) => {
    const policy = {
      name: `policy-${index}`,
      endpoint: `dependency-${index}/*`,
      service: serviceOf(index),
      timeout: { perAttempt: '2s' },
      breaker: { failureRatePercent: 50, windowCalls: 20 + round, openFor: '30s' },
      retry: { maxAttempts: 3 },
    };
    return `---\n${JSON.stringify(policy)}\n`;
  }).join('');
}

const SPREADS = {
  'in 100 services': (index: number) => `service-${index % 100}`,
  'all fleet-wide': () => undefined,
};

for (const [spread, serviceOf] of Object.entries(SPREADS)) {
  test(`force-opens during applies of 10,000 policies, ${spread}`, async ({ cleanup }) => {
    const server = await Server.launch(cleanup);
    const agent = await new Crowd(cleanup).connect(server, 'service-0', 'one');
    const file = join(temporaryDirectory(cleanup), 'policies.yaml');
    await ordersDuring(setTimeout(2000), server, agent);

    const samples: number[] = [];
    for (let round = 1; round <= APPLIES; round++) {
      writeFileSync(file, policyFile(round, serviceOf));
      const apply = adminOf(server)('apply', file).then(async (applied) => {
        expect(applied.code, applied.err).toBe(0);
        await agent.expectVersion('dependency-0/call', round);
      });
      samples.push(...(await ordersDuring(apply, server, agent, 200)));
    }
    console.log(`\n| 10,000 policies are applied, ${spread} | ${samples.length} | ${medianAndRange(samples)} |`);
  });
}

test('force-opens while 600 breakers flap', async ({ cleanup }) => {
  const server = await Server.launch(cleanup);
  await server.api.savePolicy('flapping', { endpoint: 'flapping/*', breaker: { windowCalls: 1, openFor: '470ms' } });
  const crowd = new Crowd(cleanup);
  const agent = await crowd.connect(server, 'checkout', 'checkout-0');
  const members = [agent];
  for (let index = 1; index < INSTANCES; index++) {
    members.push(await crowd.connect(server, 'checkout', `checkout-${index}`));
  }
  await ordersDuring(setTimeout(2000), server, agent);
  const start = performance.now();
  await Promise.all(members.map((member) => member.keepFlapping('flapping/', BREAKERS_EACH)));

  const samples = await ordersDuring(setTimeout(FLAPPING_MILLIS), server, agent, 400);

  const trials = await Promise.all(members.map((member) => member.failedTrials()));
  const transitions = 2 * trials.reduce((sum, count) => sum + count);
  const rate = Math.round(transitions / ((performance.now() - start) / 1000)).toLocaleString('en');
  console.log(
    `\n| 600 breakers flap, at ${rate} transitions a second | ${samples.length} | ${medianAndRange(samples)} |`,
  );
});
