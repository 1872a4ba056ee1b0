import { readFileSync } from 'node:fs';
import { adminOf } from '../support/cli';
import type { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import { Incident } from '../support/Incident';

const APPLY = 'Apply what the agents hold';
const DECLARE = 'Declare the database the truth';

function banner({ page }: Dashboard) {
  return page.getByRole('alert').filter({ hasText: '1 instance diverged' });
}

/** What the agent holds is for the whole fleet, and its token is limited to its own service. */
async function acceptItsWord(dashboard: Dashboard) {
  await expect(dashboard.page.getByText('No policy differs, apart from what checkout may hold')).toBeVisible();
  await dashboard.button(DECLARE).click();
  await expect(dashboard.dialog).toContainText('What checkout holds for the whole fleet is dropped.');
  await dashboard.page.keyboard.press('Escape');
  await dashboard.field('Accept what checkout holds for the whole fleet').check();
}

async function openRestorePage(dashboard: Dashboard, { limitedToken = true } = {}) {
  await expect(banner(dashboard)).toContainText("New instances get the database's policies");
  await banner(dashboard).getByRole('link').click();
  if (limitedToken) {
    await acceptItsWord(dashboard);
  }
  await expect(dashboard.rows('Policies that differ', 'search')).toContainText('Only agents have it');
}

async function applyAndDeclare(dashboard: Dashboard, uncompared?: string) {
  await dashboard.button(APPLY).click();
  await expect(dashboard.dialog).toContainText('Policy search is added.');
  await dashboard.confirm('Apply');
  await expect(dashboard.rows('Policies that differ')).toHaveCount(0);
  await dashboard.button(DECLARE).click();
  await expect(dashboard.dialog).toContainText('No difference remains');
  await dashboard.button('Declare', dashboard.dialog).click();
  if (uncompared) {
    await dashboard.answerRisk(`${uncompared} has not been compared`, 'Go ahead');
  }
  await expect(dashboard.dialog).toBeHidden();
  await expect(banner(dashboard)).toBeHidden();
  const rest = uncompared ? `Not yet compared: ${uncompared}.` : 'there is nothing to restore';
  await expect(dashboard.page.getByText(rest)).toBeVisible();
}

test('a restored database that is written past its old revision changes no agent', async ({ cleanup, dashboard }) => {
  const incident = await Incident.stage(cleanup);
  const { server, agent, postgres } = incident;
  const { api } = server;
  const held = Math.max(...(await api.list<{ revision: number }>('/overrides')).map(({ revision }) => revision));

  await test.step('the agent, paused, returns only after the restore and the writes', async () => {
    await server.stop();
    cleanup.add(() => agent.program.signal('SIGCONT'));
    agent.program.signal('SIGSTOP');
    await postgres.empty();
    await postgres.restore(incident.backup);
    await server.start();
    for (let revision = 0; revision <= held;) {
      const policy = { endpoint: 'mail/*', service: 'newsletter', bulkhead: { maxConcurrent: revision + 1 } };
      revision = Number((await api.savePolicy('mail', policy)).revision);
    }
    agent.program.signal('SIGCONT');
    await incident.expectStatus('diverged');
    await incident.expectAgentToHoldWhatWasLost();
    await expect.poll(async () => (await adminOf(server)('status')).out).toMatch(/^Diverged: .* Restore page$/m);
  });

  await test.step('it takes a new override, and the release of one that only it holds', async () => {
    await dashboard.open(server);
    await agent.play('stock/count', { successes: 1 });
    await dashboard.force(dashboard.circuit('checkout', 'stock/count'), 'Force open', { reason: 'Drill' });
    await dashboard.expectApplied('Started a force-open on stock/count', 1);
    expect(await agent.succeed('stock/count')).toBe('rejected');

    await dashboard.goTo('Overrides');
    await expect(dashboard.rows('Active overrides', 'Held only by agents')).toHaveCount(2);
    expect(await agent.succeed('fraud/score')).toBe('rejected');
    await dashboard.release(dashboard.rows('Active overrides', 'fraud/*'));
    await expect.poll(() => agent.succeed('fraud/score')).toBe('succeeded');
  });

  await test.step('the dashboard shows what differs, and leads back', async () => {
    await openRestorePage(dashboard);
    await expect(dashboard.rows('Policies that differ', 'payments')).toContainText('breaker.windowCalls: 50 → 2');
    await expect(dashboard.rows('Overrides that differ')).toHaveText([/force-open on ledger\/\*/]);
    const download = dashboard.page.waitForEvent('download');
    await dashboard.page.getByRole('link', { name: 'Download YAML' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('search/*');
    await applyAndDeclare(dashboard, 'newsletter');
  });

  await incident.expectStatus('in-sync');
  await incident.expectAgentToHoldWhatWasLost();
  expect(await agent.succeed('fraud/score')).toBe('succeeded');
  expect(await agent.succeed('stock/count')).toBe('rejected');
  expect(await api.list('/policies')).toMatchObject([{ name: 'mail' }, { name: 'payments' }, { name: 'search' }]);
});

test('a restore under a running server changes no agent, until it is declared true', async ({ cleanup, dashboard }) => {
  const incident = await Incident.stage(cleanup);
  const { server, agent } = incident;

  await incident.postgres.restore(incident.backup);

  await incident.expectStatus('diverged');
  await incident.expectAgentToHoldWhatWasLost();
  await server.api.ok('POST', '/overrides', { action: 'force-open', endpoint: 'stock/*', reason: 'Drill' });
  await expect.poll(() => agent.succeed('stock/count')).toBe('rejected');
  await dashboard.open(server);
  await dashboard.goTo('Overrides');
  await dashboard.release(dashboard.rows('Active overrides', 'fraud/*', 'Held only by agents'));
  await expect.poll(() => agent.succeed('fraud/score')).toBe('succeeded');

  await openRestorePage(dashboard);
  await dashboard.button(DECLARE).click();
  await expect(dashboard.dialog.getByRole('listitem')).toHaveText([
    'The force-open on ledger/* for all services ends.',
    'Policy payments changes: breaker.windowCalls: 2 → 50.',
    'Policy search is removed.',
  ]);
  await dashboard.confirm('Declare');

  await incident.expectStatus('in-sync');
  expect(await agent.succeed('ledger/post')).toBe('succeeded');
  expect(await incident.trips('payments')).toBe(false);
});

test('an empty database has lost the token, and its agent keeps what it has', async ({ cleanup, dashboard, page }) => {
  const incident = await Incident.stage(cleanup);
  const { server } = incident;

  await server.stop();
  await incident.postgres.empty();
  await server.start();

  await expect.poll(() => incident.agent.problem(), { timeout: 60_000 }).toContain('token');
  await incident.expectAgentToHoldWhatWasLost();
  await dashboard.open(server);
  await expect(page.getByText(/^Refused \d+ connections? for a bad token$/)).toBeVisible();

  await test.step('also after its own restart', async () => {
    await incident.restartAgent(incident.agentToken);
    await expect.poll(() => incident.agent.problem()).toContain('token');
    await incident.expectAgentToHoldWhatWasLost();
  });

  await test.step('with a new token, it fills the database again', async () => {
    await incident.restartAgent(await server.api.makeToken({ name: 'checkout-agents', role: 'agent' }));
    await openRestorePage(dashboard, { limitedToken: false });
    await applyAndDeclare(dashboard);
    await incident.expectStatus('in-sync');
    await incident.expectAgentToHoldWhatWasLost();
  });
});
