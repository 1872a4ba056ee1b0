import { expect } from '@playwright/test';
import { BareStream } from '../support/BareStream';
import { Relay } from '../support/Relay';
import { test } from '../support/Replicas';

const REASON = 'this agent is too old for it';

for (const [where, service] of [
  ['one replica', 'ledger'],
  ['two replicas', 'archive'],
] as const) {
  test(`on ${where}, an order and an edit name the instance that is unreachable and the one that refuses`, async ({
    cleanup,
    replicas,
    crowd,
    dashboard,
  }) => {
    const own = replicas.first.server;
    const other = where === 'one replica' ? own : replicas.second.server;
    const endpoint = `${service}-store/write`;
    await own.api.savePolicy(`${service}-store`, { endpoint, service, breaker: {} });
    const link = await Relay.open(cleanup, other.port);
    const well = await crowd.connect(replicas.through(own), service, 'well');
    const cutOff = await crowd.connect(replicas.through(link), service, 'cut-off');
    (await BareStream.open(cleanup, other, service, 'old')).refuseWhatHolds(endpoint, REASON);
    await well.call(endpoint, 'succeed');
    await dashboard.open({ url: own.url, adminToken: replicas.keeper.adminToken });
    await dashboard.page.goto(`${own.url}/?service=${service}`);
    const laggards = dashboard.lastChange.getByRole('listitem');
    const refusal = `old of ${service} refused it: ${REASON}`;
    const expectOnlyTheWellOneToHaveIt = async (change: string) => {
      await expect(dashboard.lastChange).toContainText(change);
      await expect(dashboard.lastChange).toContainText('Applied on 1 of 3 instances');
      await expect(laggards.filter({ hasText: 'cut-off' })).toHaveText(`cut-off of ${service} is unreachable`);
      await expect(laggards.filter({ hasText: 'refused' })).toHaveText(refusal);
    };
    link.refuse();

    await dashboard.force(dashboard.circuit(service, endpoint), 'Force open', { reason: 'Repairs' });
    await expectOnlyTheWellOneToHaveIt('Started a force-open');
    expect([await well.state(endpoint), await cutOff.state(endpoint)]).toEqual(['OPEN', 'CLOSED']);

    await dashboard.openPolicy(`${service}-store`);
    await dashboard.field('Cool-down').fill('1m');
    await dashboard.button('Save policy').click();
    await expectOnlyTheWellOneToHaveIt(`Saved policy ${service}-store v2`);

    link.pass();
    await cutOff.expectVersion(endpoint, 2);
    await expect(dashboard.lastChange).toContainText('Applied on 2 of 3 instances');
    await expect(laggards).toHaveText([refusal]);
    expect(await cutOff.state(endpoint)).toBe('OPEN');
  });
}
