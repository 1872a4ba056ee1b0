import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { adminOf } from '../support/cli';
import { expect, test } from '../support/fixtures';
import { inspect } from '../support/inspect';
import { temporaryDirectory } from '../support/machine';

const SHARED = `
- { name: mesh-tolls, endpoint: mesh-tolls/*, service: meshed, timeout: { perAttempt: 2s, total: 5s }, breaker: { probes: 2 } }
- { name: mesh-maps, endpoint: <b>mesh-maps/*, service: meshed, retry: {} }
`;
const HOSTS = 'mesh-tolls: tolls.roads.svc.cluster.local';

test('merged files are applied, and the command line and the dashboard export the same resources', async ({
  server,
  cleanup,
  page,
  dashboard,
}) => {
  const run = adminOf(server);
  const folder = temporaryDirectory(cleanup);
  function file(name: string, text: string) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }
  const files = [
    file('shared.yaml', SHARED),
    file('production.yaml', '{name: mesh-tolls, timeout: {perAttempt: 1.5s}}'),
  ];
  expect(await run('apply', '--merge', ...files)).toMatchObject({ code: 0 });
  expect((await server.api.ok('GET', '/policies/mesh-tolls')).timeout).toEqual({ perAttempt: '1.5s', total: '5s' });

  const exported = await run('export', '--format', 'istio', '--hosts', file('hosts.yaml', HOSTS));
  expect(exported.code).toBe(0);
  expect(exported.out).toContain('1s500ms');
  expect(exported.err).toMatch(/^Left out.*breaker.probes of [^\n]*mesh-tolls.*have no host: [^\n]*<b>mesh-maps/ms);

  await dashboard.open(server);
  await dashboard.goTo('Policies');
  await page.getByRole('link', { name: 'Export to a mesh' }).click();
  await dashboard.field('Hosts').fill('mesh-tolls: https://tolls');
  await dashboard.button('Export').click();
  await expect(page.getByRole('alert')).toContainText('line 1: hosts must give mesh-tolls a host name with no scheme');

  await dashboard.field('Hosts').fill(HOSTS);
  await dashboard.button('Export').click();
  await expect(page.getByText('These dependencies have no host')).toContainText('<b>mesh-maps');
  await expect(page.getByRole('table', { name: 'Left out' })).toContainText('breaker.probes');
  const [download] = await Promise.all([page.waitForEvent('download'), dashboard.button('Download YAML').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(exported.out);
  await inspect(page, 'mesh-export');
});
