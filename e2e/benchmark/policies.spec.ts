import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { Server } from '../support/Server';
import { medianAndRange } from './forceOpen';

const SIZES = [1000, 5000, 10_000];
const ROUNDS = 5;

function policies(count: number, windowCalls: number) {
  return Array.from({ length: count }, (_, index) => ({
    name: `policy-${index}`,
    endpoint: `dependency-${index}/*`,
    service: `service-${index % 100}`,
    timeout: { perAttempt: '2s' },
    breaker: { failureRatePercent: 50, windowCalls, openFor: '30s' },
    retry: { maxAttempts: 3 },
  }));
}

async function millis(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

test('apply, export and diff, as the policies grow in number', async ({ cleanup }) => {
  const server = await Server.launch(cleanup);
  const run = adminOf(server);
  const file = join(temporaryDirectory(cleanup), 'policies.yaml');
  const save = (items: object[]) => writeFileSync(file, items.map((item) => `---\n${JSON.stringify(item)}\n`).join(''));
  const time = (code: number, ...args: string[]) =>
    millis(async () => {
      const ran = await run(...args);
      expect(ran.code, `${ran.err}${server.program?.output}`).toBe(code);
    });

  const oneByOne = await millis(async () => {
    for (const { name, ...fields } of policies(1000, 10)) {
      await server.api.savePolicy(name, fields);
    }
  });
  console.log(`\n1,000 policies, one PUT each: ${oneByOne} ms\n`);
  console.log(
    '| Policies, all changed | `diff`, ms | `apply`, ms | `export`, ms | Applying that export, ms |\n| --: | --: | --: | --: | --: |',
  );
  for (const size of SIZES) {
    const rounds: number[][] = [];
    for (let round = 0; round < ROUNDS; round++) {
      save(policies(size, size - round));
      const times = [await time(5, 'diff', file), await time(0, 'apply', file, '--overwrite')];
      times.push(await millis(async () => writeFileSync(file, (await run('export')).out)));
      rounds.push([...times, await time(0, 'apply', file)]);
    }
    const cells = [0, 1, 2, 3].map((command) => medianAndRange(rounds.map((times) => Number(times[command]))));
    console.log(`| ${size.toLocaleString('en')} | ${cells.join(' | ')} |`);
  }
});
