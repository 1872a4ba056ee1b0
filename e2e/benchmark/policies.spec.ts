import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { Server } from '../support/Server';

const SIZES = [1000, 5000, 10_000];
const ROUNDS = 5;

function medianAndRange(times: number[]): string {
  const sorted = times.toSorted((one, other) => one - other).map((time) => time.toFixed(1));
  return `${String(sorted[sorted.length >> 1])} (${String(sorted[0])} to ${String(sorted.at(-1))})`;
}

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

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

test('apply, export and diff, as the policies grow in number', async ({ cleanup }) => {
  const server = await Server.launch(cleanup);
  const run = adminOf(server);
  const file = join(temporaryDirectory(cleanup), 'policies.yaml');
  const save = (items: object[]) => writeFileSync(file, items.map((item) => `---\n${JSON.stringify(item)}\n`).join(''));
  const time = (code: number, ...args: string[]) =>
    seconds(async () => {
      const ran = await run(...args);
      expect(ran.code, `${ran.err}${server.program?.output}`).toBe(code);
    });

  const oneByOne = await seconds(async () => {
    for (const { name, ...fields } of policies(1000, 10)) {
      await server.api.savePolicy(name, fields);
    }
  });
  console.log(`\n1,000 policies, one PUT each: ${oneByOne.toFixed(1)} s\n`);
  console.log(
    '| Policies, all changed | `diff`, s | `apply`, s | `export`, s | Applying that export, s |\n| --: | --: | --: | --: | --: |',
  );
  for (const size of SIZES) {
    const rounds: number[][] = [];
    for (let round = 0; round < ROUNDS; round++) {
      save(policies(size, size - round));
      const times = [await time(5, 'diff', file), await time(0, 'apply', file, '--overwrite')];
      times.push(await seconds(async () => writeFileSync(file, (await run('export')).out)));
      rounds.push([...times, await time(0, 'apply', file)]);
    }
    const cells = [0, 1, 2, 3].map((command) => medianAndRange(rounds.map((times) => Number(times[command]))));
    console.log(`| ${size.toLocaleString('en')} | ${cells.join(' | ')} |`);
  }
});
