import type { Browser, Page, Request } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Agent } from '../support/Agent';
import { Api } from '../support/Api';
import { expect, test } from '../support/fixtures';
import { JAVA, REPOSITORY, temporaryDirectory } from '../support/machine';
import { Program } from '../support/Program';
import { sample, whenShown } from './stopwatch';

const SERVICES = 250;
const SIZES = (process.env.FLEET_SIZES ?? '1 10000').split(' ').map(Number);
const ENDPOINT = 'tripwire/call';

/** Gives the milliseconds from the failing call to the word, and closes the breaker again. */
async function timeATrip(page: Page, agent: Agent, api: Api): Promise<number> {
  const shown = await whenShown(page, 'article', /^tripwireOpen/);
  const failed = Date.now();
  await agent.fail(ENDPOINT);
  const millis = (await shown()) - failed;
  await api.ok('POST', '/resets', { endpoint: ENDPOINT });
  await expect(page.getByRole('article')).toBeHidden();
  return millis;
}

/** In a browser with nothing cached, until the summary and the rows are there. */
async function timeFirstPage(browser: Browser, signedIn: Page): Promise<number> {
  const context = await browser.newContext({ storageState: await signedIn.context().storageState() });
  const page = await context.newPage();
  const started = Date.now();
  await page.goto(signedIn.url(), { waitUntil: 'commit' });
  await page.waitForFunction(() => document.querySelector('.stats') && document.querySelector('.circuits tbody tr'));
  const millis = Date.now() - started;
  await context.close();
  return millis;
}

/** From the keystroke to a first row that matches it. */
async function timeASearch(page: Page, round: number): Promise<number> {
  const endpoint = `dependency-${1 + (round % 19)}/call`;
  const shown = await whenShown(page, '.circuits tbody tr:first-child', new RegExp(endpoint));
  await page.getByRole('searchbox').selectText();
  const typed = Date.now();
  await page.keyboard.insertText(endpoint);
  return (await shown()) - typed;
}

async function kilobytesDuring(page: Page, work: () => Promise<unknown>): Promise<number> {
  const sizes: Promise<number>[] = [];
  const note = (request: Request) => sizes.push(request.sizes().then((size) => size.responseBodySize));
  page.on('requestfinished', note);
  await work();
  page.off('requestfinished', note);
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0) / 1000;
}

test('the dashboard, with a small fleet and a large one', async ({ cleanup, browser, page, dashboard }) => {
  const built = join(REPOSITORY, 'benchmarks', 'fleet', 'target');
  const classPath = join(built, 'classes') + delimiter + readFileSync(join(built, 'classpath'), 'utf8');
  const java = ['-Xmx2g', '-XX:+UseParallelGC', `-Dservices=${SERVICES}`, '-cp', classPath];
  const server = ['control-plane/target/quarkus-app/quarkus-run.jar', temporaryDirectory(cleanup)];
  const fleet = new Program(cleanup, JAVA, [...java, 'dev.fusebox.benchmarks.fleet.StandingFleet', ...server]);
  console.error('Starting the control plane, and saving its policies');
  const [port, adminToken = '', agentToken = ''] = (await fleet.nextLine(/^\d+ /, 600_000)).split(' ');
  const url = `http://127.0.0.1:${port}`;
  const api = new Api(url, adminToken);
  await api.savePolicy('tripwire', { endpoint: ENDPOINT, breaker: { windowCalls: 1, openFor: '1h' } });
  const agent = await Agent.launch(cleanup, { url, agentToken }, 'tripwire', 'tripwire-1');
  await agent.keepCalling(ENDPOINT);
  await dashboard.open({ url, adminToken });

  const table = new Map<string, string[]>();
  function add(measure: string, figure: string) {
    console.error(`  ${measure}: ${figure}`);
    table.set(measure, [...(table.get(measure) ?? []), figure]);
  }
  for (const size of SIZES) {
    console.error(`Growing the fleet to ${size}`);
    fleet.writeLine(String(size));
    await fleet.nextLine(/grown/, 600_000);
    // Until every instance has reported.
    await page.waitForTimeout(size > 1000 ? 45_000 : 8000);
    await page.goto(url);
    const total = async (list: string) =>
      (await api.ok<{ total: number }>('GET', `/${list}?limit=1`)).total.toLocaleString('en');
    add('Circuits, and instances', `${await total('circuits')} and ${await total('agents')}`);
    add('From a trip to the word on the screen, ms', await sample(page, 15, () => timeATrip(page, agent, api)));
    add(
      'Sent to the browser for a trip and its reset, kB',
      await sample(page, 3, () => kilobytesDuring(page, () => timeATrip(page, agent, api))),
    );
    add('The first page is usable, ms', await sample(page, 7, () => timeFirstPage(browser, page)));
    add('A search answers, ms', await sample(page, 15, (round) => timeASearch(page, round)));
  }
  console.log([...table].map(([measure, figures]) => `| ${[measure, ...figures].join(' | ')} |`).join('\n'));
});
