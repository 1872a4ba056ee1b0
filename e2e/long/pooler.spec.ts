import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cleanup } from '../support/Cleanup';
import { Crowd } from '../support/Crowd';
import { CHARGE, edit } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { freePort, temporaryDirectory } from '../support/machine';
import { expectStatuses, timed, transitions } from '../support/observations';
import { postgresUrl } from '../support/postgres';
import { Program } from '../support/Program';
import { joinAt } from '../support/Replicas';

/** Pools by transaction, with fewer connections than its clients have. Gives its port. */
async function startPgBouncer(cleanup: Cleanup, postgres: URL): Promise<number> {
  const folder = temporaryDirectory(cleanup);
  const port = await freePort();
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${postgres.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users')}`,
    'pool_mode = transaction',
    'default_pool_size = 5',
    'server_round_robin = 1',
    'ignore_startup_parameters = extra_float_digits',
  ];
  writeFileSync(join(folder, 'users'), `"${postgres.username}" "${decodeURIComponent(postgres.password)}"\n`);
  writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['--user', 'nobody'] : [];
  chmodSync(folder, 0o755);
  const path = { PATH: `${process.env.PATH}:/usr/sbin` };
  const pooler = new Program(cleanup, 'pgbouncer', [...user, join(folder, 'pgbouncer.ini')], path);
  await expect.poll(() => pooler.output).toContain('process up');
  return port;
}

test('through a transaction pooler, replicas start, take racing writes in turn, and deliver every change', async ({
  cleanup,
  server: keeper,
}) => {
  const port = await startPgBouncer(cleanup, new URL(postgresUrl(keeper.dataDirectory)));
  const [first, second] = await Promise.all([joinAt(cleanup, keeper, port), joinAt(cleanup, keeper, port)]);
  const agent = await new Crowd(cleanup).connect(second, 'pooled', 'pooled-1');

  for (let round = 1; round <= 20; round++) {
    const versions = await Promise.all([edit(first, 'pooled'), edit(second, 'pooled')]);
    expect(versions.toSorted((a, b) => a - b)).toEqual([2 * round - 1, 2 * round]);
  }
  const version = await edit(first, 'pooled');

  await timed('A change arrives through the pooler', () => agent.expectVersion(CHARGE, version));
  await agent.call(CHARGE, 'fail');
  await expectStatuses(first, 'pooled', { 'pooled-1': 'in-sync' });
  await expect.poll(() => transitions(first, 'pooled-1')).toEqual([`${CHARGE} open`]);
  for (const replica of [first, second]) {
    expect(replica.program?.output).not.toContain('ERROR');
  }
});
