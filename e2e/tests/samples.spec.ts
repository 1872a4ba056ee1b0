import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api } from '../support/Api';
import { adminOf } from '../support/cli';
import { Crowd } from '../support/Crowd';
import { CHARGE } from '../support/edits';
import { expect, test } from '../support/fixtures';
import type { Member } from '../support/Member';
import {
  countersOf,
  lastingContents,
  type Recorded,
  SAMPLE_SECRETS,
  SAMPLE_PORT,
  SAMPLES,
  transitions,
} from '../support/samples';
import { Server } from '../support/Server';
import { psql, SystemPostgres } from '../support/SystemPostgres';

const AS_IF_RECENT = `
  update event set time = now() where type = 'transition';
  update traffic set time = time + age, since = since + age, until = until + age
  from (select now() - interval '120 s' - max(until) as age from traffic) as newest`;

/** A server takes a loaded dump for a restore, and rejects the changes that wait. An upgrade in place keeps them. */
const AS_IF_IN_PLACE = "update token_table set id = 'token'::regclass::oid::bigint";

/** The policy everything-else of 0.1.0 leaves `counts` out, which then meant attempts. */
async function expectAttemptsToBeKept(server: Server): Promise<void> {
  expect(await server.api.ok('GET', '/policies/everything-else')).toMatchObject({ breaker: { counts: 'attempts' } });
  expect((await adminOf(server)('export')).out).toContain('counts: attempts');
}

async function expectFileToChangeOnlyCounts(server: Server, policyFile: string): Promise<void> {
  const diff = await adminOf(server)('diff', policyFile, '--prune');
  expect(diff.code).toBe(5);
  expect(diff.out.trim().split('\n')).toEqual([
    '~ everything-else',
    '    breaker.counts: attempts -> (not set; the default is calls)',
    '    This ends its canary, version 2 by admin.',
  ]);
  expect(await adminOf(server)('apply', policyFile, '--overwrite')).toMatchObject({ code: 0 });
  expect(await server.api.ok('GET', '/policies/everything-else')).not.toHaveProperty('breaker.counts');
  await server.api.ok('POST', '/policies/everything-else/rollback', { version: 1 });
  await expectAttemptsToBeKept(server);
}

async function expectLaterCounters(api: Api): Promise<void> {
  expect(await countersOf(api, 'quota/use')).toContain('rejectedRateLimit');
  expect(await countersOf(api, 'search/find')).toContain('overRateLimit');
  expect(await countersOf(api, 'reviews/list')).toContain('drillFailures');
}

async function expectWaitingChangeToBeApproved(team: Api): Promise<void> {
  expect(await team.ok('GET', '/session')).toMatchObject({ dependencies: ['maps'] });
  await team.ok('POST', '/change-requests/2/approval');
  expect(await team.ok('GET', '/policies/maps')).toMatchObject({ rateLimit: { calls: 200 } });
}

async function expectLaterSectionsToRun(agent: Member): Promise<void> {
  expect(await agent.version('partner/quote')).toBe(1);
  const admitted = [];
  for (let call = 0; call < 3; call++) {
    admitted.push(await agent.call('quota/use', 'succeed'));
  }
  expect(admitted, 'the cached share is 2 of the 4 calls').toEqual([true, true, false]);
  await agent.keepCalling('reviews/list');
  await expect.poll(async () => (await agent.tally()).failed, 'the drill fails calls').toBeGreaterThan(0);
}

/** One whose secrets the key did not open would be `locked`. */
async function targetStates(api: Api): Promise<unknown[]> {
  return [...new Set((await api.list('/notification-targets')).map(({ state }) => state))];
}

for (const release of readdirSync(SAMPLES)) {
  const sample = (name: string) => join(SAMPLES, release, name);
  const recorded = JSON.parse(readFileSync(sample('contents.json'), 'utf8')) as Recorded;
  const { viewerToken, contents } = recorded;
  const isFirst = release === '0.1.0';

  test(`the database of ${release} opens whole`, async ({ cleanup }) => {
    const postgres = await SystemPostgres.launch(cleanup);
    await postgres.restore(sample('database.dump'));
    await psql(cleanup, postgres.url, AS_IF_RECENT);
    if (!isFirst) {
      await postgres.run(AS_IF_IN_PLACE);
    }

    const server = await Server.launch(cleanup, { ...SAMPLE_SECRETS, FUSEBOX_DB_URL: postgres.url });

    expect(await lastingContents(server.api)).toMatchObject(contents);
    await new Api(server.url, viewerToken).ok('GET', '/policies');
    expect(await transitions(server.api)).toMatchObject(
      recorded.transitions ?? [{ instance: 'checkout-1', to: 'open' }],
    );
    expect(await countersOf(server.api, CHARGE)).toContain('failures');
    expect(await targetStates(server.api)).toEqual(['active']);
    if (isFirst) {
      await expectAttemptsToBeKept(server);
      await expectFileToChangeOnlyCounts(server, sample('policies.yaml'));
    } else {
      await expectLaterCounters(server.api);
      expect(await adminOf(server)('diff', sample('policies.yaml'))).toMatchObject({ code: 0 });
      await expectWaitingChangeToBeApproved(new Api(server.url, recorded.teamToken));
    }
  });

  test(`the backup of ${release} is restored whole`, async ({ cleanup }) => {
    const server = await Server.prepare(cleanup, SAMPLE_SECRETS);

    expect(await server.run('restore', sample('backup.gz'))).toMatchObject({ code: 0 });

    await server.start();
    expect(await lastingContents(server.api)).toMatchObject(contents);
    await new Api(server.url, viewerToken).ok('GET', '/policies');
    expect(await targetStates(server.api)).toEqual(['unconfirmed']);
    if (isFirst) {
      await expectAttemptsToBeKept(server);
    }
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
    if (!isFirst) {
      await expectLaterSectionsToRun(agent);
    }
  });
}
