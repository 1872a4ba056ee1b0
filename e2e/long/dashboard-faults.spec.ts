import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Authority } from '../support/Authority';
import { expect, test } from '../support/fixtures';
import { startNginx } from '../support/nginx';

test.use({ ignoreHTTPSErrors: true });

test('behind nginx with its default buffering, under a prefix, changes come by the stream', async ({
  cleanup,
  server,
  startAgent,
  page,
  dashboard,
}) => {
  const underPrefix = {
    'location / {': 'location /fusebox/ {',
    'proxy_pass http://fusebox;': 'proxy_pass http://fusebox/;',
  };
  const url = `https://127.0.0.1:${await startNginx(cleanup, server.port, new Authority(cleanup).issue(), underPrefix)}/fusebox`;
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  await server.api.savePolicy('ferry', { endpoint: 'ferry/*', breaker: { windowCalls: 1, openFor: '1h' } });
  const agent = await startAgent('port', 'port-1');
  await agent.succeed('ferry/book');
  await dashboard.open({ url, adminToken: server.adminToken });
  await dashboard.circuit('port', 'ferry/book').getByRole('link').click();
  await page.reload();
  await expect(dashboard.rows('Instances', 'port-1', 'Closed')).toBeVisible();

  await agent.fail('ferry/book');

  // The page also polls, so the notice itself is what shows that nothing is buffered.
  const notice = await page.evaluate(
    () => new Promise((resolve) => (new EventSource('api/v1/stream').onmessage = (message) => resolve(message.data))),
  );
  expect(notice).toContain('circuits');
  await expect(dashboard.region('Why')).toContainText('Open on its only instance');
  await expect(dashboard.outageBanner).toBeHidden();
  expect(requested.filter((address) => !address.startsWith(url))).toEqual([]);
  expect(await page.context().cookies()).toMatchObject([{ path: '/fusebox/api/v1' }]);
});

test('streams that a proxy holds open after twenty reloads are reclaimed', async ({
  cleanup,
  server,
  page,
  dashboard,
}) => {
  const streams = { opened: 0, open: 0 };
  const proxy = createServer((request, response) => {
    const { method, url: path, headers } = request;
    const upstream = forward({ host: '127.0.0.1', port: server.port, method, path, headers }, (reply) => {
      if (path?.endsWith('/stream')) {
        streams.opened++;
        streams.open++;
        reply.on('close', () => streams.open--);
      }
      response.writeHead(reply.statusCode ?? 502, reply.headers);
      // It reads on when the browser has gone, so the server is never told.
      reply.on('data', (chunk) => response.write(chunk)).on('end', () => response.end());
    });
    request.pipe(upstream.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => proxy.close().closeAllConnections());
  await dashboard.open({
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    adminToken: server.adminToken,
  });

  for (let reload = 1; reload <= 20; reload++) {
    await expect.poll(() => streams.opened, { intervals: [20] }).toBeGreaterThanOrEqual(reload);
    await page.reload();
  }

  expect(streams.open).toBeGreaterThan(2);
  await expect.poll(() => streams.open, { timeout: 60_000 }).toBe(1);
  await expect(dashboard.outageBanner).toBeHidden();
});

test('paymnets, 0.5 for 50% and ten days of cool-down are refused or challenged', async ({
  server,
  startAgent,
  page,
  dashboard,
}) => {
  await server.api.savePolicy('slips', { endpoint: 'payments/slip', breaker: {} });
  await (await startAgent('cashier', 'cashier-1')).succeed('payments/slip');
  await dashboard.open(server);
  const alert = page.getByRole('alert');

  await test.step('in an override', async () => {
    await dashboard.button('Stop calls…').click();
    await dashboard.field('Endpoint').fill('paymnets/*');
    await dashboard.field('Reason').fill('In a hurry');
    await dashboard.field('Share of calls to reject (%)').fill('0.5');
    await dashboard.button('Force open').click();
    await expect(alert).toContainText(/Did you mean payments\/\*\?.*0\.5 means 0\.5% of calls/);
    await dashboard.button('Force open').click();
    await expect(page.getByRole('checkbox')).toBeFocused();
    await dashboard.button('Cancel').click();
    expect(await server.api.list('/overrides', { endpoint: 'paymnets/*' })).toEqual([]);
  });

  await dashboard.openPolicy('slips');
  const slips = [
    { label: 'Endpoint', text: 'paymnets/slip', answer: 'Did you mean payments/slip?' },
    { label: 'Failure threshold (%)', text: '0.5', answer: '1 to 100' },
    { label: 'Cool-down', text: '10d', answer: 'Cool-down is 10d' },
  ];
  for (const { label, text, answer } of slips) {
    await dashboard.button('Discard edits').click({ force: true });
    await dashboard.field(label).fill(text);
    await dashboard.button('Save policy').click();
    await expect(alert).toContainText(answer);
    expect(await server.api.ok('GET', '/policies/slips')).toMatchObject({ version: 1 });
  }

  await dashboard.insist();
  await dashboard.button('Save policy').click();
  await dashboard.expectApplied('Saved policy slips v2', 1);
});
