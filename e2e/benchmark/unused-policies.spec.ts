import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Agent } from '../support/Agent';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { Server } from '../support/Server';
import { forceOpenMillis, medianAndRange } from './forceOpen';

const SIZES = [10, 9999];
const ENDPOINTS = Array.from({ length: 10 }, (_, index) => `dependency-${index}/call`);
const WARM_UP_ROUNDS = 30;
const ROUNDS = 21;

function policy(index: number) {
  return {
    name: `policy-${index}`,
    endpoint: `dependency-${index}/*`,
    timeout: { perAttempt: '2s', total: '10s' },
    breaker: { failureRatePercent: 50, windowCalls: 20, openFor: '30s', probes: 3 },
    retry: { maxAttempts: 3, baseDelay: '100ms', maxDelay: '2s' },
    bulkhead: { maxConcurrent: 20, maxQueue: 10, maxWait: '1s' },
  };
}

async function measure(server: Server, agent: Agent): Promise<number> {
  const endpoint = 'dependency-0/call';
  const millis = await forceOpenMillis(server, agent, endpoint);
  await expect.poll(() => agent.state(endpoint)).not.toBe('OPEN');
  return millis;
}

test('the heap of an agent with ten endpoints, and a force-open, as unused policies are added', async ({ cleanup }) => {
  const server = await Server.launch(cleanup);
  const { url, agentToken } = server;
  const javaOptions = ['-Xmx64m', '-XX:+UseSerialGC', '-XX:MarkSweepDeadRatio=0', '-XX:+ExitOnOutOfMemoryError'];
  const agent = await Agent.launch(cleanup, { url, agentToken, javaOptions }, 'checkout', 'checkout-1');
  const file = join(temporaryDirectory(cleanup), 'policies.yaml');
  for (const endpoint of ENDPOINTS) {
    await agent.play(endpoint, { successes: 1 });
  }
  for (let round = 0; round < WARM_UP_ROUNDS; round++) {
    await measure(server, agent);
  }

  console.log('\n| Fleet-wide policies | Live heap, MB | Force-open, ms |\n| --: | --: | --: |');
  for (const size of SIZES) {
    writeFileSync(file, Array.from({ length: size }, (_, index) => `---\n${JSON.stringify(policy(index))}\n`).join(''));
    const applied = await adminOf(server)('apply', file);
    expect(applied.code, applied.err).toBe(0);
    await expect.poll(() => server.api.list('/agents')).toMatchObject([{ status: 'in-sync' }]);

    const samples: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await setTimeout(300 + ((round * 379) % 400));
      samples.push(await measure(server, agent));
    }
    const heap = ((await agent.liveHeap()) / 1e6).toFixed(1);
    console.log(`| ${size.toLocaleString('en')} | ${heap} | ${medianAndRange(samples)} |`);
  }
});
