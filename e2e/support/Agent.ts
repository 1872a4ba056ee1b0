import { expect } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Cleanup } from './Cleanup';
import { JAVA, REPOSITORY, temporaryDirectory } from './machine';
import { Program } from './Program';

/** The shaded jar and the scripted service, and nothing else. */
export function classPath(checkout = REPOSITORY): string {
  const folder = join(checkout, 'agent-client', 'target');
  const jars = readdirSync(folder).filter((name) => /^fusebox-agent-[\d.]+(-SNAPSHOT)?\.jar$/.test(name));
  expect(jars, `the agent's jar in ${folder}`).toHaveLength(1);
  return [...jars.map((jar) => join(folder, jar)), join(checkout, 'e2e', 'target', 'classes')].join(delimiter);
}

/** Where an agent connects, and how. */
export interface Target {
  url: string;
  agentToken: string;
  caFile?: string;
  /** A new one, unless given. */
  cacheDirectory?: string;
  javaOptions?: string[];
  /** Whose build of the agent it runs. This one's, unless given. */
  checkout?: string;
}

/** One instance of a service, in a JVM of its own. ScriptedService.java is the other end. */
export class Agent {
  private constructor(readonly program: Program) {}

  /** Does not wait for a link. */
  static start(cleanup: Cleanup, target: Target, service: string, instance: string): Agent {
    const cache = target.cacheDirectory ?? temporaryDirectory(cleanup);
    const options = ['-XX:TieredStopAtLevel=1', ...(target.javaOptions ?? [])];
    const java = [...options, '-cp', classPath(target.checkout), 'dev.fusebox.e2e.ScriptedService'];
    const settings = {
      FUSEBOX_URL: target.url,
      FUSEBOX_TOKEN: target.agentToken,
      FUSEBOX_CA_FILE: target.caFile ?? '',
    };
    const agent = new Agent(new Program(cleanup, JAVA, [...java, service, instance, cache], settings));
    // Unless it says goodbye, later tests on the same server would count it as unreachable.
    cleanup.add(() => agent.program.endInput());
    return agent;
  }

  /** Resolves once it holds the control plane's policies and overrides. */
  static async launch(cleanup: Cleanup, target: Target, service: string, instance: string) {
    const agent = Agent.start(cleanup, target, service, instance);
    expect(await agent.ask('await-ready'), agent.program.output).toBe('true');
    return agent;
  }

  /** Makes one call to a healthy dependency: "succeeded" or "rejected". */
  succeed(endpoint: string): Promise<string> {
    return this.ask('succeed', endpoint);
  }

  /** Makes one call to a broken dependency: "failed" or "rejected". */
  fail(endpoint: string): Promise<string> {
    return this.ask('fail', endpoint);
  }

  /** Makes one call to a healthy dependency, with a fallback: "succeeded" or "fallback". */
  withFallback(endpoint: string): Promise<string> {
    return this.ask('with-fallback', endpoint);
  }

  /** The same with none: "succeeded", or the name of the exception. */
  withoutFallback(endpoint: string): Promise<string> {
    return this.ask('bare', endpoint);
  }

  /** Makes so many calls that succeed and then so many that fail, and expects every one to be let through. */
  async play(endpoint: string, { successes = 0, failures = 0 }): Promise<void> {
    for (let call = 0; call < successes; call++) {
      expect(await this.succeed(endpoint)).toBe('succeeded');
    }
    for (let call = 0; call < failures; call++) {
      expect(await this.fail(endpoint)).toBe('failed');
    }
  }

  /** Starts a call and leaves it in flight: "admitted" or "rejected". */
  begin(endpoint: string): Promise<string> {
    return this.ask('begin', endpoint);
  }

  /** Ends the oldest call in flight. */
  async end(how: 'well' | 'badly'): Promise<void> {
    await this.ask(`end-${how}`);
  }

  /** CLOSED, OPEN or HALF_OPEN. */
  state(endpoint: string): Promise<string> {
    return this.ask('state', endpoint);
  }

  /** CONNECTING or CONNECTED. */
  link(): Promise<string> {
    return this.ask('link');
  }

  /** Why the link is down, or nothing. */
  problem(): Promise<string> {
    return this.ask('problem');
  }

  /** Calls a healthy dependency in the background from now on. */
  async keepCalling(endpoint: string): Promise<void> {
    await this.ask('keep-calling', endpoint);
  }

  /** The same, but 8% of the calls fail. */
  async keepCallingFlaky(endpoint: string): Promise<void> {
    await this.ask('keep-calling-flaky', endpoint);
  }

  /** How the background calls have ended so far. */
  async tally(): Promise<{ succeeded: number; failed: number }> {
    return JSON.parse(await this.ask('tally')) as { succeeded: number; failed: number };
  }

  /** In bytes, after a full collection. */
  async liveHeap(): Promise<number> {
    return Number(await this.ask('heap'));
  }

  private ask(command: string, endpoint = ''): Promise<string> {
    this.program.writeLine(`${command} ${endpoint}`);
    return this.program.nextLine();
  }
}
