import { forceOpen } from '../support/edits';
import { expect, test } from '../support/fixtures';

test('the timeline finds the words on the screen, one minute, and the edits alone', async ({
  server,
  startAgent,
  page,
  dashboard,
}) => {
  const policy = { endpoint: 'diary/*', service: 'diarist' };
  await server.api.savePolicy('diary', policy);
  await server.api.savePolicy('diary', { ...policy, breaker: { windowCalls: 1, openFor: '1h' } });
  await (await startAgent('diarist', 'diarist-1')).fail('diary/write');
  await server.api.ok('DELETE', `/overrides/${(await forceOpen(server, 'diarist', 'diary/read')).id}`);
  await dashboard.open(server);
  await page.goto(`${server.url}/timeline?search=diarist`);
  const rows = dashboard.rows('Timeline');
  await expect(rows).toHaveCount(5);

  const events = await server.api.list<{ id: number; time: string }>('/events', { service: 'diarist' });
  for (const [index, sentence] of (await rows.locator('.prose').allInnerTexts()).entries()) {
    const search = ['diarist', ...(sentence.replace('History', '').match(/[A-Za-z][\w-]{3,}/g) ?? [])].join(' ');
    expect(await server.api.list('/events', { search }), search).toContainEqual(events[index]);
  }

  await dashboard.field('Kind').selectOption('Policy edits');
  await expect(rows).toHaveCount(2);
  await dashboard.button('UTC').click();
  const minute = events.at(-1)?.time.slice(0, 16) ?? '';
  await dashboard.field('From').fill(minute);
  await dashboard.field('To').fill(minute);
  await page.reload();
  await expect(rows.last()).toContainText(/UTC.*created policy diary/);

  await dashboard.button('Clear filters').click();
  for (const box of ['Search', 'Kind', 'From', 'To']) {
    await expect(dashboard.field(box)).toHaveValue('');
  }
});
