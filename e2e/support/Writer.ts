import { expect } from '@playwright/test';
import type { Api } from './Api';

/** Saves one new policy after another until it is stopped, through any outage. */
export class Writer {
  /** The policies whose saving was acknowledged, in order. */
  readonly acknowledged: unknown[] = [];

  private stopped = false;
  private readonly done: Promise<void>;

  constructor(api: Api) {
    this.done = this.write(api);
  }

  /** Waits until this many more have been acknowledged. */
  async advance(count: number): Promise<void> {
    const goal = this.acknowledged.length + count;
    await expect.poll(() => this.acknowledged.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(goal);
  }

  stop(): Promise<void> {
    this.stopped = true;
    return this.done;
  }

  private async write(api: Api): Promise<void> {
    for (let number = 0; !this.stopped; number++) {
      const policy = { endpoint: `burst/${number}`, service: 'nobody', timeout: { total: '1s' } };
      const reply = await api.send('PUT', `/policies/burst-${number}`, policy).catch(() => undefined);
      if (reply?.status === 201) {
        this.acknowledged.push(reply.body);
      }
    }
  }
}
