import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '../long/cappedServer';
import { adminOf } from '../support/cli';
import { expect } from '../support/fixtures';
import { temporaryDirectory } from '../support/machine';
import { medianAndRange } from './forceOpen';

const POLICIES = 10_000;
const ROUNDS = 5;
const RESOURCES_EACH = { istio: 2, 'envoy-gateway': 1 };

test('the export of 10,000 policies to each mesh', async ({ capped: server, cleanup }) => {
  const names = Array.from({ length: POLICIES }, (_, index) => `dependency-${index}`);
  const sections = {
    timeout: { perAttempt: '2s', total: '5s' },
    breaker: {},
    retry: {},
    bulkhead: { maxConcurrent: 40 },
  };
  const items = names.map((name) => ({ name, endpoint: `${name}/*`, ...sections }));
  await server.api.ok('POST', '/applies', { items });
  const hosts = join(temporaryDirectory(cleanup), 'hosts.yaml');
  writeFileSync(
    hosts,
    names.map((name) => `${name}: { host: ${name}.shop.svc.cluster.local, route: ${name} }\n`).join(''),
  );

  console.log('\n| Format | Resources | MB | `export`, ms |\n| --- | --: | --: | --: |');
  for (const [format, each] of Object.entries(RESOURCES_EACH)) {
    const times: number[] = [];
    let bytes = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const { code, out, err } = await adminOf(server)('export', '--format', format, '--hosts', hosts);
      times.push(performance.now() - start);
      expect(code, err).toBe(0);
      expect(out.match(/^kind: /gm)?.length).toBe(POLICIES * each);
      bytes = out.length;
    }
    const resources = (POLICIES * each).toLocaleString('en');
    console.log(`| \`${format}\` | ${resources} | ${(bytes / 1e6).toFixed(1)} | ${medianAndRange(times)} |`);
  }
});
