import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api } from '../support/Api';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { CHARGE } from '../support/edits';
import { expect, test } from '../support/fixtures';
import { lastingContents, SAMPLE_PORT, SAMPLES } from '../support/samples';
import { Server } from '../support/Server';
import { psql, SystemPostgres } from '../support/SystemPostgres';

const AS_IF_RECENT = `
  update event set time = now() where type = 'transition';
  update traffic set time = now() - interval '120 s', since = now() - interval '125 s', until = now() - interval '120 s'`;

/** The policy everything-else of 0.1.0 leaves `counts` out, which then meant attempts. */
async function expectAttemptsToBeKept(server: Server): Promise<void> {
  expect(await server.api.ok('GET', '/policies/everything-else')).toMatchObject({ breaker: { counts: 'attempts' } });
  expect((await adminOf(server)('export')).out).toContain('counts: attempts');
}

for (const release of readdirSync(SAMPLES)) {
  const sample = (name: string) => join(SAMPLES, release, name);
  const { viewerToken, contents } = JSON.parse(readFileSync(sample('contents.json'), 'utf8')) as {
    viewerToken: string;
    contents: Record<string, unknown>;
  };

  test(`the database of ${release} opens whole`, async ({ cleanup }) => {
    const postgres = await SystemPostgres.launch(cleanup);
    await postgres.restore(sample('database.dump'));
    await psql(cleanup, postgres.url, AS_IF_RECENT);

    const server = await Server.launch(cleanup, { FUSEBOX_DB_URL: postgres.url });

    expect(await lastingContents(server.api)).toMatchObject(contents);
    await new Api(server.url, viewerToken).ok('GET', '/policies');
    expect(await server.api.list('/events', { type: 'transition' })).toMatchObject([
      { instance: 'checkout-1', to: 'open' },
    ]);
    const { points } = await server.api.ok<{ points: { failures: number }[] }>(
      'GET',
      `/traffic?service=checkout&endpoint=${CHARGE}&range=1h`,
    );
    expect(points.some(({ failures }) => failures > 0)).toBe(true);
    await expectAttemptsToBeKept(server);
    const diff = await adminOf(server)('diff', sample('policies.yaml'), '--prune');
    expect(diff.code).toBe(5);
    expect(diff.out.trim().split('\n')).toEqual([
      '~ everything-else',
      '    breaker.counts: attempts -> (not set; the default is calls)',
      '    This ends its canary, version 2 by admin.',
    ]);
    expect(await adminOf(server)('apply', sample('policies.yaml'), '--overwrite')).toMatchObject({ code: 0 });
    expect(await server.api.ok('GET', '/policies/everything-else')).not.toHaveProperty('breaker.counts');
    await server.api.ok('POST', '/policies/everything-else/rollback', { version: 1 });
    await expectAttemptsToBeKept(server);
  });

  test(`the backup of ${release} is restored whole`, async ({ cleanup }) => {
    const server = await Server.prepare(cleanup);

    expect(await server.run('restore', sample('backup.gz'))).toMatchObject({ code: 0 });

    await server.start();
    expect(await lastingContents(server.api)).toMatchObject(contents);
    await new Api(server.url, viewerToken).ok('GET', '/policies');
    await expectAttemptsToBeKept(server);
  });

  test(`an agent with no control plane runs from the cache of ${release}`, async ({ cleanup }) => {
    const crowd = new Crowd(cleanup);
    cpSync(sample('agent-cache'), crowd.cacheOf('again'), { recursive: true });

    const agent = await crowd.start(
      { url: `http://127.0.0.1:${SAMPLE_PORT}`, agentToken: 'none' },
      'checkout',
      'again',
    );

    expect(await agent.version(CHARGE)).toBe(2);
    expect(await agent.version('other/call')).toBe(1);
    expect(await agent.call('fraud/score', 'succeed')).toBe(false);
    await agent.call(CHARGE, 'fail');
    await agent.call(CHARGE, 'fail');
    expect(await agent.state(CHARGE)).toBe('OPEN');
  });
}
