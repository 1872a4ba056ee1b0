import { Dashboard } from '../support/Dashboard';
import { expect, test } from '../support/fixtures';
import type { Server } from '../support/Server';

const PHONE = { width: 375, height: 667 };

async function openYaml(dashboard: Dashboard, server: Server, name: string) {
  await dashboard.page.goto(`${server.url}/policy?name=${name}`);
  await dashboard.button('YAML').click();
  return dashboard.field('Policy as YAML');
}

test('YAML with a slip outlasts a switch of view, a reload, another page, a save elsewhere and a lost session', async ({
  server,
  context,
  page,
  dashboard,
}) => {
  await server.api.savePolicy('kept', { endpoint: 'kept/*', breaker: {} });
  const typed = 'name: kept\nendpoint: kept/*\n# Mine\nbreaker: {openFor: 5s\n';
  await dashboard.open(server);
  const yaml = await openYaml(dashboard, server, 'kept');
  await yaml.fill(typed);
  await expect(dashboard.button('Canary')).toBeDisabled();

  await dashboard.button('Form').click();
  await dashboard.button('Back to the error').click();
  await expect(yaml).toHaveValue(typed);
  await page.reload();
  await expect(yaml).toHaveValue(typed);
  await dashboard.openPolicy('kept');
  await expect(yaml).toHaveValue(typed);
  await server.api.savePolicy('kept', { endpoint: 'kept/*', breaker: {}, retry: {} });
  await expect(page.getByRole('alert')).toContainText('saved v2 while you were editing');
  await expect(yaml).toHaveValue(typed);
  await context.clearCookies();
  await dashboard.enterToken(server.adminToken);
  await expect(yaml).toHaveValue(typed);
});

test('the YAML edits of two tabs both survive', async ({ server, context, dashboard }) => {
  await server.api.savePolicy('twice', { endpoint: 'twice/*', breaker: { windowCalls: 20, openFor: '5s' } });
  await dashboard.open(server);
  const other = new Dashboard(await context.newPage());
  const [mine, theirs] = [await openYaml(dashboard, server, 'twice'), await openYaml(other, server, 'twice')];
  await mine.fill((await mine.inputValue()).replace('5s', '9s'));
  await theirs.fill((await theirs.inputValue()).replace('20', '40'));

  await other.button('Save policy').click();
  await dashboard.button('Put my edits on top of v2').click();
  await dashboard.button('Save policy').click();

  await expect(dashboard.lastChange).toContainText('Saved policy twice v3');
  expect((await server.api.ok('GET', '/policies/twice')).breaker).toEqual({ windowCalls: 40, openFor: '9s' });
});

test('each slip is named in plain words, and the message goes with the fix', async ({ server, page, dashboard }) => {
  await server.api.savePolicy('slips', { endpoint: 'slips/*', breaker: {} });
  await dashboard.open(server);
  const yaml = await openYaml(dashboard, server, 'slips');
  const slips = {
    'name: slips\nendpoint: *\n': /On line 2, .* needs quotes/,
    'name: slips\nendpoint: a\n---\nname: b\n': /a second document starts/,
    'endpoint: a\n': /The policy has no name/,
    'name: slips\nendpoint: a\ndescription: One\nand two\n': /description of several lines/,
  };
  for (const [text, words] of Object.entries(slips)) {
    await yaml.fill(text);
    await expect(yaml).toHaveAccessibleDescription(words);
  }

  await yaml.fill('name: slips\nendpoint: slips/*\nbreaker: {openFor: 9s}\n');
  await expect(yaml).toHaveAccessibleDescription('');
  await dashboard.button('Canary').click();
  await dashboard.field('Only with these labels').fill('zone:east');
  await dashboard.button('Start the canary').click();
  await expect(page.getByRole('alert')).toContainText('as in zone=east');
  await dashboard.field('Only with these labels').fill('zone=east');
  await expect(page.getByRole('alert')).toBeHidden();
});

test('on a phone, a question and a replay come into view', async ({ server, startAgent, page, dashboard }) => {
  await server.api.savePolicy('pocket', { endpoint: 'pocket/*', breaker: {} });
  await (await startAgent('walker', 'walker-1')).succeed('pocket/get');
  await page.setViewportSize(PHONE);
  await dashboard.open(server);
  await expect(dashboard.circuit('walker', 'pocket/get')).toBeVisible();

  await dashboard.button('Stop calls…').click();
  await dashboard.field('Endpoint').fill('pokcet/*');
  await dashboard.field('Reason').fill('Down');
  await dashboard.field('Reason').press('Enter');
  await expect(page.getByRole('alert').filter({ hasText: 'Did you mean pocket/*' })).toBeInViewport();
  await dashboard.confirm('Cancel');

  await page.goto(`${server.url}/policy?name=pocket`);
  await dashboard.button('Replay').click();
  await expect(dashboard.region('Replay')).toBeInViewport();
});

test('a canary is questioned as a save is, its page says who runs it, and its abort ends its cool-down', async ({
  server,
  startAgent,
  page,
  dashboard,
}) => {
  await server.api.savePolicy('birds', { endpoint: 'birds/*', breaker: { windowCalls: 2, openFor: '1s' } });
  const agent = await startAgent('aviary', 'aviary-1');
  await agent.succeed('birds/feed');
  await dashboard.open(server);
  await dashboard.openPolicy('birds');

  await dashboard.field('Cool-down').fill('15h');
  await dashboard.button('Canary').click();
  await dashboard.field('Share of instances (%)').fill('100');
  await dashboard.button('Start the canary').click();
  await dashboard.answerRisk('Cool-down is 15h', 'Go ahead');
  await expect(page.getByText('v1 on 0 and the canary of v2 on 1 of 1 instance')).toBeVisible();
  await expect(dashboard.region('Canary')).toContainText('The canary falls on aviary-1');
  await agent.fail('birds/feed');
  expect(await agent.state('birds/feed')).toBe('OPEN');
  await expect(dashboard.rows('Comparison', 'Canary').getByRole('cell').nth(4)).toHaveText('1');

  await dashboard.button('Promote').click();
  await dashboard.answerRisk('Cool-down is 15h', 'Go back');
  await dashboard.button('Delete').click();
  await expect(dashboard.dialog).toContainText('This also ends its canary of v2');
  await dashboard.confirm('Cancel');
  await dashboard.button('Abort').click();
  await expect.poll(() => agent.succeed('birds/feed')).toBe('succeeded');
});

test('a deleted policy can be found, and a restore that would change nothing says so', async ({
  server,
  dashboard,
}) => {
  for (const total of ['1s', '2s', '1s']) {
    await server.api.savePolicy('bygone', { endpoint: 'bygone/*', timeout: { total } });
  }
  await dashboard.open(server);
  await dashboard.openPolicy('bygone');
  await dashboard.button('Restore v1').click();
  await expect(dashboard.dialog).toContainText('already has the values of v1');
  await dashboard.confirm('Close');

  await server.api.ok('DELETE', '/policies/bygone');
  await dashboard.goTo('Policies');
  await dashboard.rows('Deleted').getByRole('link', { name: 'bygone' }).click();
  await expect(dashboard.button('Restore v3')).toBeVisible();
});
