import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '../support/fixtures';
import { freePort, JAVA, temporaryDirectory } from '../support/machine';
import { Program } from '../support/Program';

const circuit = { service: 'joined-checkout', endpoint: 'payments' };
const POLICY = 'joined-payments';
const REJECTED = 'Payment 7 cannot be looked up: CallNotPermittedException';

test('a service that uses Resilience4j joins with no change of code, and is steered from the dashboard', async ({
  cleanup,
  server,
  page,
  dashboard,
}) => {
  test.slow();
  const build = ['--batch-mode', '--quiet', '--file', 'examples/resilience4j', 'clean', 'package'];
  expect(await new Program(cleanup, './mvnw', build).result()).toMatchObject({ code: 0 });
  let status = 200;
  const provider = createServer((_, response) => response.writeHead(status).end('Paid'));
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  cleanup.add(() => provider.close().closeAllConnections());

  async function start(instance: string) {
    const port = String(await freePort());
    const jar = 'examples/resilience4j/target/checkout-1.jar';
    const program = new Program(cleanup, JAVA, ['-XX:TieredStopAtLevel=1', '-jar', jar], {
      SERVER_PORT: port,
      PAYMENTS_URL: `http://127.0.0.1:${(provider.address() as AddressInfo).port}`,
      FUSEBOX_URL: server.url,
      FUSEBOX_SERVICE: circuit.service,
      FUSEBOX_INSTANCE: instance,
      FUSEBOX_LABELS_ZONE: instance,
      FUSEBOX_AGENT_TOKEN: server.agentToken,
      FUSEBOX_CACHE_DIRECTORY: temporaryDirectory(cleanup),
    });
    await program.nextLine(/Started Checkout/);
    const get = async (path: string) => (await fetch(`http://127.0.0.1:${port}${path}`)).text();
    return { pay: () => get('/payments/7'), breakers: () => get('/actuator/circuitbreakers') };
  }

  const [first, second] = await Promise.all([start('checkout-1'), start('checkout-2')]);
  const row = dashboard.circuit(circuit.service, circuit.endpoint);
  const section = (name: string) => dashboard.rows('Effective policy', name);
  await dashboard.open(server);

  await test.step('its circuit and its own numbers are shown before any call', async () => {
    await row.getByRole('link', { name: circuit.endpoint }).click();
    await expect(section('Breaker')).toContainText('45s');
    await expect(section('Breaker')).toContainText('From the service’s own Resilience4j settings');
    await expect(section('Timeout')).toContainText('The service has no Resilience4j time limiter of this name.');
  });

  await test.step('they become a policy, which judges the calls that were made before it', async () => {
    status = 500;
    expect(await first.pay()).toContain('InternalServerError');
    await page.getByRole('link', { name: 'Make these numbers a policy' }).click();
    await expect(dashboard.field('Cool-down')).toHaveValue('45s');
    await dashboard.field('Name').fill(POLICY);
    await dashboard.field('Minimum calls').fill('4');
    await dashboard.button('Save policy').click();
    await dashboard.expectApplied(POLICY, 2);

    await first.pay();
    expect(await first.pay()).toBe(REJECTED);
    expect(JSON.parse(await first.breakers())).toMatchObject({
      circuitBreakers: { payments: { state: 'OPEN', failedCalls: 4 } },
    });
    await expect
      .poll(() => server.api.list('/events', circuit))
      .toContainEqual(expect.objectContaining({ to: 'open', instance: 'checkout-1', policy: POLICY }));
  });

  await test.step('a force-open stops both instances, and its release lets them recover', async () => {
    status = 200;
    await dashboard.goTo('Fleet');
    await dashboard.force(row, 'Force open', { reason: 'Provider outage' });
    await expect.poll(second.pay).toBe(REJECTED);
    await dashboard.releaseFromMenu(row);
    await expect.poll(first.pay).toBe('Paid');
    await expect.poll(second.pay).toBe('Paid');
  });

  await test.step('a canary runs on the instance that it is for', async () => {
    const policy = { ...circuit, name: POLICY, breaker: { failureRatePercent: 80 } };
    await server.api.ok('POST', '/candidates', { mode: 'canary', labels: { zone: 'checkout-2' }, policy });
    await expect.poll(second.breakers).toContain('"failureRateThreshold":"80.0%"');
    expect(await first.breakers()).toContain('"failureRateThreshold":"50.0%"');
    await server.api.ok('DELETE', `/candidates/${POLICY}`);
    await expect.poll(second.breakers).toContain('"failureRateThreshold":"50.0%"');
  });

  await test.step('a section with no decorator is shown as not applied', async () => {
    const policy = { ...circuit, timeout: { perAttempt: '5s' }, retry: { maxAttempts: 1 } };
    await server.api.savePolicy(POLICY, { ...policy, breaker: { windowCalls: 6, scope: 'fleet' } });
    await row.getByRole('link', { name: circuit.endpoint }).click();
    await expect(section('Timeout')).toContainText('Not applied.');
    const advice = await server.api.ok<{ items: object[] }>('POST', '/policy-checks', { ...policy, name: POLICY });
    expect(advice.items).toContainEqual(expect.objectContaining({ code: 'no-decorator', field: 'timeout' }));
  });

  await test.step('under scope: fleet, two failures in each open both', async () => {
    await expect
      .poll(() => server.api.list('/agents', { service: circuit.service }))
      .toMatchObject([{ status: 'in-sync' }, { status: 'in-sync' }]);
    await Promise.all([first.pay(), second.pay()]);
    status = 500;
    await Promise.all([first.pay(), second.pay(), first.pay(), second.pay()]);
    await expect.poll(first.breakers).toContain('"state":"OPEN"');
    await expect.poll(second.breakers).toContain('"state":"OPEN"');
  });
});
