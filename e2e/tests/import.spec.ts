import { expect, test } from '../support/fixtures';

const SETTINGS = `resilience4j.circuitbreaker.instances:
  "[<b>ledger</b>]":
    slidingWindowSize: 2
    waitDurationInOpenState: 1h
    failureRateTreshold: 10
`;

test('pasted and uploaded settings are previewed, applied and obeyed', async ({
  server,
  page,
  dashboard,
  startAgent,
}) => {
  const agent = await startAgent('importer', 'importer-1');
  await dashboard.open(server);
  await dashboard.goTo('Policies');
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await dashboard.field('Service').fill('importer');
  await dashboard.field('Or paste the settings').fill('resilience4j:\n\tretry: {}');
  await dashboard.button('Preview').click();
  await expect(page.getByRole('alert')).toHaveText('pasted.yaml:2: this line has a tab where YAML takes only spaces');

  await dashboard.field('Or paste the settings').fill(SETTINGS);
  expect(await dashboard.page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('resilience4j');
  await dashboard.field('Files').setInputFiles({
    name: 'hystrix.properties',
    mimeType: 'text/plain',
    buffer: Buffer.from(
      '\uFEFFhystrix.command.Audit.execution.isolation.thread.timeoutInMilliseconds=250\r\n',
      'utf16le',
    ),
  });
  await dashboard.button('Preview').click();
  await expect(page.getByRole('table', { name: 'Policies to import' })).toContainText('<b>ledger</b>');
  await expect(page.getByRole('table', { name: 'Left out' })).toContainText('did you mean failureRateThreshold?');
  await page.screenshot({ path: 'target/screenshots/import-preview.png', fullPage: true });
  expect(await server.api.list('/policies', { service: 'importer' })).toEqual([]);

  const audit = { name: 'importer-Audit', endpoint: 'Audit', service: 'importer', timeout: { perAttempt: '9s' } };
  await server.api.savePolicy(audit.name, audit);
  await server.api.ok('POST', '/candidates', { mode: 'canary', percent: 10, policy: { ...audit, retry: {} } });
  await dashboard.button('Apply 2 policies').click();
  await expect(page.getByRole('alert')).toContainText('This is the new preview');
  await expect(page.getByRole('table', { name: 'Policies to import' })).toContainText(
    /It replaces v1, by admin.\s*It ends the canary v2, by admin/,
  );
  expect(await server.api.list('/policies', { service: 'importer' })).toMatchObject([{ version: 1 }]);

  await dashboard.button('Apply 2 policies').click();
  await dashboard.expectApplied('Imported 2 policies.', 1);
  await agent.play('<b>ledger</b>', { failures: 2 });
  expect(await agent.state('<b>ledger</b>')).toBe('OPEN');
  expect((await server.api.ok('GET', '/policies/importer-Audit')).timeout).toMatchObject({ perAttempt: '250ms' });
});
