import { expect } from '@playwright/test';

/** Longer than the silence that ends a stream and the longest wait before a reconnect, together. */
export const RECONNECT = { timeout: 60_000, intervals: [100] };

/** One agent of a crowd. */
export class Member {
  constructor(
    readonly service: string,
    readonly instance: string,
    private readonly send: (...words: string[]) => Promise<string>,
  ) {}

  /** CONNECTED, or CONNECTING with the reason. */
  link(): Promise<string> {
    return this.ask('link');
  }

  /** Its time of day, in milliseconds. */
  async clock(): Promise<number> {
    return Number(await this.ask('clock'));
  }

  state(endpoint: string): Promise<string> {
    return this.ask('state', endpoint);
  }

  /** Of the policy in force, or 0 with none. */
  async version(endpoint: string): Promise<number> {
    return Number(await this.ask('version', endpoint));
  }

  async expectVersion(endpoint: string, version: number): Promise<void> {
    const message = `the version that ${this.instance} runs for ${endpoint}`;
    await expect.poll(() => this.version(endpoint), { ...RECONNECT, message }).toBe(version);
  }

  /** Makes one call that ends this way, and tells whether it was let through. */
  async call(endpoint: string, outcome: 'succeed' | 'fail'): Promise<boolean> {
    return (await this.ask(outcome, endpoint)) === 'true';
  }

  /** So many failures and then a success, each as soon as the breaker lets it through. */
  async flap(endpoint: string, failures: number): Promise<void> {
    await this.ask('flap', endpoint, failures);
  }

  /** Makes a failing call to each of so many numbered endpoints, and tells how many were let through. */
  async failMany(prefix: string, count: number): Promise<number> {
    return Number(await this.ask('fail-many', prefix, count));
  }

  /** From now on, calls a healthy dependency in the background, and notes each version of its policy. */
  async keepCalling(endpoint: string): Promise<void> {
    await this.ask('keep-calling', endpoint);
  }

  /** From now on, fails every call that the breakers of so many numbered endpoints let through. */
  async keepFlapping(prefix: string, count: number): Promise<void> {
    await this.ask('keep-flapping', prefix, count);
  }

  /** How many calls of keepFlapping were let through. */
  async failedTrials(): Promise<number> {
    return Number(await this.ask('failed-trials'));
  }

  async tally(): Promise<{ succeeded: number; failed: number }> {
    return JSON.parse(await this.ask('tally')) as { succeeded: number; failed: number };
  }

  /** In the order in which it ran them. */
  async versionsSeen(): Promise<number[]> {
    return JSON.parse(await this.ask('versions-seen')) as number[];
  }

  private ask(command: string, endpoint = '', count = 0): Promise<string> {
    return this.send(command, endpoint, String(count));
  }
}
