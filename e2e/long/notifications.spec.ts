import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { Crowd } from '../support/Crowd';
import { expect, test } from '../support/fixtures';
import { postgresUrl } from '../support/postgres';
import { Server } from '../support/Server';

test("of two replicas one sends each message, which the specification's own library verifies", async ({
  cleanup,
  page,
  dashboard,
}) => {
  const FUSEBOX_SECRET_KEY = 'a secret key for both replicas, long enough';
  const first = await Server.launch(cleanup, { FUSEBOX_SECRET_KEY });
  const { adminToken: FUSEBOX_ADMIN_TOKEN, agentToken: FUSEBOX_AGENT_TOKEN } = first;
  const second = await Server.launch(cleanup, {
    FUSEBOX_DB_URL: postgresUrl(first.dataDirectory),
    FUSEBOX_ADMIN_TOKEN,
    FUSEBOX_AGENT_TOKEN,
    FUSEBOX_SECRET_KEY,
  });
  const received: { body: string; headers: Record<string, string> }[] = [];
  const receiver = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ body, headers: request.headers as Record<string, string> });
      response.writeHead(received.length === 1 ? 500 : 204, { 'Retry-After': '300' }).end();
    });
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => receiver.close().closeAllConnections());

  await dashboard.open(first);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Notifications' }).click();
  await dashboard.button('New target').click();
  await dashboard.field('Name').fill('pager');
  await dashboard.field('Format').selectOption('Signed JSON');
  const address = `127.0.0.1:${(receiver.address() as AddressInfo).port}/hidden`;
  await dashboard.field('Webhook address').fill(address);
  await dashboard.button('Add target').click();
  await expect(dashboard.dialog).toContainText('start it with https:// or http://');
  await dashboard.field('Webhook address').fill(`http://${address}`);
  await dashboard.button('Add target').click();
  const webhook = new Webhook(await dashboard.field('Secret').inputValue());
  await dashboard.button('Done').click();
  await dashboard.button('Send a test').click();

  await test.step('a failing target shows on the first page, and a test tries it at once', async () => {
    await dashboard.goTo('Fleet');
    const notice = page.getByRole('status').filter({ hasText: 'Messages are not reaching' });
    await expect(notice).toContainText('pager: The target answered 500.');
    await notice.getByRole('link').click();
    await dashboard.button('Send a test').click();
    await expect(dashboard.rows('Messages', 'Delivered')).toHaveText([/test the target/, /2 attempts/]);
  });

  await first.api.savePolicy('mail', { endpoint: 'mail/*', breaker: { windowCalls: 1, openFor: '1h' } });
  const crowd = new Crowd(cleanup);
  const agents = await Promise.all(
    [first, second, first, second].map((server, number) => crowd.connect(server, 'post', `post-${number}`)),
  );
  await Promise.all(agents.map((agent) => agent.expectVersion('mail/send', 1)));
  await Promise.all(agents.map((agent) => agent.call('mail/send', 'fail')));
  await expect(dashboard.rows('Messages', 'Delivered').first()).toContainText(
    'post → mail/send: open on 4 of 4 instances',
  );
  await second.api.ok('POST', '/resets', { endpoint: 'mail/*' });
  await expect(dashboard.rows('Messages', 'Delivered').first()).toContainText('1 circuit to mail recovered', {
    timeout: 90_000,
  });

  expect(received.map(({ body, headers }) => webhook.verify(body, headers))).toMatchObject([
    { type: 'test' },
    { type: 'test' },
    { type: 'test' },
    {
      type: 'circuit-opened',
      environment: first.environment,
      link: `${first.url}/?search=mail`,
      circuits: [{ openInstances: 4 }],
    },
    { type: 'circuit-recovered' },
  ]);
  expect([await page.content(), first.program?.output, second.program?.output].join()).not.toContain('/hidden');

  await dashboard.button('Remove').click();
  await dashboard.confirm('Remove target');
  await expect(page.getByText('There is no target')).toBeVisible();
  await page.reload();
  await expect(dashboard.rows('Messages', 'pager')).toHaveCount(4);
});
