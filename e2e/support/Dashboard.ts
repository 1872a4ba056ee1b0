import { expect, type Locator, type Page } from '@playwright/test';

interface Force {
  reason: string;
  /** A prefix that the dialog offers, in place of the row's endpoint. */
  prefix?: string;
  allServices?: boolean;
  expiry?: string;
}

/** The dashboard as an operator uses it. */
export class Dashboard {
  readonly dialog: Locator;
  readonly lastChange: Locator;
  readonly outageBanner: Locator;
  readonly overrideBar: Locator;

  constructor(readonly page: Page) {
    this.dialog = page.getByRole('dialog');
    this.lastChange = page.getByRole('status', { name: 'Your last change' });
    this.overrideBar = page.getByRole('complementary', { name: 'Overrides in force' });
    this.outageBanner = page.getByRole('alert').filter({ hasText: 'Not live' });
  }

  /** Opens the first page and signs in with the token. */
  async open(server: { url: string; adminToken: string }): Promise<void> {
    await this.page.goto(server.url);
    await this.enterToken(server.adminToken);
    await expect(this.heading('Fleet')).toBeVisible();
  }

  async enterToken(token: string): Promise<void> {
    await this.field('Token').fill(token);
    await this.field('Token').press('Enter');
  }

  async goTo(name: 'Fleet' | 'Policies' | 'Limits' | 'Overrides' | 'Instances' | 'Timeline'): Promise<void> {
    await this.page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name }).click();
    await expect(this.heading(name)).toBeVisible();
  }

  async openPolicy(name: string): Promise<void> {
    await this.goTo('Policies');
    await this.rows('Policies').getByRole('link', { name, exact: true }).click();
    await expect(this.heading(`Policy ${name}`)).toBeVisible();
  }

  heading(name: string): Locator {
    return this.page.getByRole('heading', { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  /** The rows of a table in which each of these texts is the whole text of some element. */
  rows(table: string, ...texts: string[]): Locator {
    const all = this.page.getByRole('table', { name: table }).locator('tbody').getByRole('row');
    return texts.reduce((rows, text) => rows.filter({ has: this.page.getByText(text, { exact: true }) }), all);
  }

  circuit(service: string, endpoint: string): Locator {
    return this.rows('Circuits', service, endpoint);
  }

  /** The word in a row's first cell. */
  stateOf(row: Locator): Locator {
    return row.getByRole('cell').first();
  }

  async force(row: Locator, action: 'Force open' | 'Force close', order: Force): Promise<void> {
    await this.choose(row, action);
    await this.field('Reason').fill(order.reason);
    if (order.prefix) {
      await this.button(`Use ${order.prefix}`).click();
    }
    if (order.allServices) {
      await this.field('Service').clear();
    }
    if (order.expiry) {
      await this.field('Expires after').selectOption(order.expiry);
    }
    await this.confirm(action);
  }

  async release(row: Locator): Promise<void> {
    await this.button('Release', row).click();
    await this.confirm('Release');
  }

  /** From the menu of a circuit. */
  async choose(row: Locator, action: string): Promise<void> {
    await row.getByRole('button', { name: /^Actions for/ }).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  async releaseFromMenu(row: Locator): Promise<void> {
    await this.choose(row, 'Release');
    await this.confirm('Release');
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** Answers a challenge. */
  async insist(): Promise<void> {
    await this.page.getByRole('checkbox', { name: 'Yes, I mean it' }).check();
  }

  /** Answers the question about a dangerous change, which must hold these words. */
  async answerRisk(words: string | RegExp, choice: 'Go ahead' | 'Go back'): Promise<void> {
    const question = this.page.getByRole('alertdialog');
    await expect(question).toContainText(words);
    await this.button(choice, question).click();
    await expect(question.filter({ hasText: words })).toBeHidden();
  }

  /** The next write to this route is made, but its reply is lost. */
  async loseNextReply(route: string): Promise<void> {
    let lost = false;
    await this.page.route(`**/api/v1/${route}`, async (request) => {
      if (lost || request.request().method() === 'GET') {
        return request.fallback();
      }
      lost = true;
      await request.fetch();
      return request.abort();
    });
  }

  /** Submits the open dialog, and waits for it to close. */
  async confirm(action: string): Promise<void> {
    await this.button(action, this.dialog).click();
    await expect(this.dialog).toBeHidden();
  }

  /** Waits until the page says that this change runs on all of so many instances. */
  async expectApplied(change: string, instances: number): Promise<void> {
    await expect(this.lastChange).toContainText(change);
    await expect(this.lastChange).toContainText(`Applied on ${instances} of ${instances} instance`);
  }

  /** Gives a check that fails if the page has been loaded again since now. */
  watchForReload(): () => void {
    let loads = 0;
    this.page.on('load', () => loads++);
    return () => expect(loads, 'page loads').toBe(0);
  }
}
