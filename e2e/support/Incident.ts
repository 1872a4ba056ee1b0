import { expect } from '@playwright/test';
import { Agent } from './Agent';
import type { Cleanup } from './Cleanup';
import { temporaryDirectory } from './machine';
import { Server } from './Server';
import { SystemPostgres } from './SystemPostgres';

const TOUCHY = { windowCalls: 2, openFor: '1h' };

/** A control plane with a backup, and an agent on a named token that holds more than the backup does. */
export class Incident {
  private probes = 0;

  private constructor(
    private readonly cleanup: Cleanup,
    private readonly cacheDirectory: string,
    readonly postgres: SystemPostgres,
    readonly server: Server,
    readonly agentToken: string,
    readonly backup: string,
    public agent: Agent,
  ) {}

  /** Since the backup, one policy has been edited and one made, and two circuits forced open for good. */
  static async stage(cleanup: Cleanup): Promise<Incident> {
    const postgres = await SystemPostgres.launch(cleanup);
    const server = await Server.launch(cleanup, { FUSEBOX_DB_URL: postgres.url });
    const { api, url } = server;
    const agentToken = await api.makeToken({ name: 'checkout-agents', role: 'agent', services: ['checkout'] });
    await api.savePolicy('payments', { endpoint: 'payments/*', breaker: { ...TOUCHY, windowCalls: 50 } });
    const backup = await postgres.dump();

    await api.savePolicy('payments', { endpoint: 'payments/*', breaker: TOUCHY });
    await api.savePolicy('search', { endpoint: 'search/*', breaker: TOUCHY });
    for (const endpoint of ['fraud/*', 'ledger/*']) {
      await api.ok('POST', '/overrides', { action: 'force-open', endpoint, reason: 'Broken', ttl: 'unlimited' });
    }
    const cacheDirectory = temporaryDirectory(cleanup);
    const agent = await Agent.launch(cleanup, { url, agentToken, cacheDirectory }, 'checkout', 'checkout-1');
    return new Incident(cleanup, cacheDirectory, postgres, server, agentToken, backup, agent);
  }

  /** With the cache that it had. Does not wait for a link. */
  async restartAgent(agentToken: string): Promise<void> {
    await this.agent.program.endInput();
    const target = { url: this.server.url, agentToken, cacheDirectory: this.cacheDirectory };
    this.agent = Agent.start(this.cleanup, target, 'checkout', 'checkout-1');
  }

  async expectStatus(status: string): Promise<void> {
    const agents = () => this.server.api.send('GET', `/agents?instance=checkout-1&status=${status}`);
    await expect.poll(agents, { timeout: 60_000 }).toMatchObject({ body: { items: [{ status }] } });
  }

  /** Whether two failures open a new circuit, as they do only under the policies that the backup lacks. */
  async trips(dependency: string): Promise<boolean> {
    const endpoint = `${dependency}/probe-${++this.probes}`;
    await this.agent.play(endpoint, { failures: 2 });
    return (await this.agent.succeed(endpoint)) === 'rejected';
  }

  async expectAgentToHoldWhatWasLost(): Promise<void> {
    expect(await this.trips('payments'), 'the edited policy').toBe(true);
    expect(await this.trips('search'), 'the new policy').toBe(true);
    expect(await this.agent.succeed('ledger/post'), 'the force-open').toBe('rejected');
  }
}
