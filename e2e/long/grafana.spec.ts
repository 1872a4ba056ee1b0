import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Api } from '../support/Api';
import { expect, test } from '../support/fixtures';
import { defaultChoices, drawn, faultsOf, optionsOf, type Panel, PANELS, VARIABLES } from '../support/grafana';
import { launch, printed } from '../support/launcher';
import { freePort } from '../support/machine';
import { Prometheus } from '../support/Prometheus';

const TARGETS = PANELS.flatMap(({ targets = [] }) => targets);

function overlap({ gridPos: a }: Panel, { gridPos: b }: Panel): boolean {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

test('each panel has its own id and place, and queries the chosen data source', () => {
  for (const panel of PANELS) {
    const clashing = PANELS.filter((other) => other !== panel && (other.id === panel.id || overlap(other, panel)));
    expect.soft(clashing, panel.title).toEqual([]);
    if (panel.type !== 'row') {
      expect.soft(panel.datasource?.uid, panel.title).toBe('${datasource}');
      expect.soft(panel.targets?.length, panel.title).toBeGreaterThan(0);
    }
  }
});

test('every query of the Grafana dashboard draws something from the demo', async ({ cleanup }) => {
  const port = await freePort();
  const server = `127.0.0.1:${port}`;
  const { program } = await launch(cleanup, 'demo', { FUSEBOX_PORT: String(port) });
  const tokens = parseEnv(readFileSync(await printed(program, 'Tokens'), 'utf8')) as Record<string, string>;
  const api = new Api(`http://${server}`, tokens.FUSEBOX_ADMIN_TOKEN);
  const prometheus = await Prometheus.launch(cleanup, [
    { job_name: 'demo', http_sd_configs: [{ url: await printed(program, 'Targets for Prometheus') }] },
    // The same server again, labelled as the chart's two replicas would be.
    {
      job_name: 'fusebox',
      metrics_path: '/q/metrics',
      static_configs: ['a', 'b'].map((instance) => ({ targets: [server], labels: { namespace: 'staging', instance } })),
    },
  ]);
  const targetsOf = (title: string) => PANELS.find((panel) => panel.title === title)?.targets ?? [];

  await test.step('the demo is scraped, and a change is delivered', async () => {
    await expect.poll(() => prometheus.instant('fusebox_streams > 0')).toHaveLength(3);
    await api.savePolicy('unused', { endpoint: 'unused/*', timeout: { perAttempt: '1s' } });
  });

  const inKubernetes = await defaultChoices(prometheus);
  const elsewhere = { ...inKubernetes, namespace: '' };
  const shownBy = async (title: string, choices = inKubernetes) =>
    (await Promise.all(targetsOf(title).map((target) => drawn(prometheus, target, choices)))).flat();

  await test.step('each query draws something, with and without a namespace', async () => {
    expect(TARGETS).not.toEqual([]);
    for (const choices of [inKubernetes, elsewhere]) {
      await expect.poll(() => faultsOf(prometheus, PANELS, choices), { timeout: 90_000 }).toEqual([]);
    }
  });

  await test.step('each variable has options, and choosing them narrows the calls', async () => {
    for (const variable of VARIABLES) {
      expect(await optionsOf(prometheus, variable, inKubernetes), variable.name).not.toEqual([]);
    }
    const chosen = await shownBy('Retries', { ...inKubernetes, job: 'checkout', circuit: 'payments/charge' });
    expect(chosen.map(({ labels }) => labels)).toEqual([{ job: 'checkout', circuit: 'payments/charge' }]);
    for (const target of TARGETS) {
      expect(await drawn(prometheus, target, { namespace: 'other', job: 'other', circuit: '.*' })).toEqual([]);
    }
  });

  await test.step('two replicas do not count the fleet twice', async () => {
    const instances = (await api.list('/agents')).length;
    await expect.poll(() => shownBy('Instances in sync')).toMatchObject([{ values: [instances] }]);
    expect(await shownBy('Working replicas')).toMatchObject([{ values: [2] }]);
  });

  await test.step('every meter is on some panel', async () => {
    const names = await prometheus.labelValues('{__name__=~"fusebox_.+"}', '__name__');
    const meters = new Set(names.map((name) => name.replace(/_(count|sum|max|bucket)$/, '')));
    expect([...meters].filter((meter) => !TARGETS.some(({ expr }) => expr.includes(meter)))).toEqual([]);
  });

  await test.step('a misspelt meter, a result of NaN and a wrong legend would be found', async () => {
    const targets = [
      { expr: 'fusebox_stream' },
      { expr: 'fusebox_streams * 0 / 0' },
      { expr: 'sum(fusebox_streams)', legendFormat: '{{instance}}' },
    ];
    const broken = PANELS.slice(0, 1).map((panel) => ({ ...panel, title: 'Broken', targets }));
    expect(await faultsOf(prometheus, broken, inKubernetes)).toEqual([
      'Broken: nothing from fusebox_stream',
      'Broken: nothing from fusebox_streams * 0 / 0',
      'Broken: no label instance',
    ]);
  });
});
