import { expect } from '@playwright/test';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { classPath } from './Agent';
import type { Cleanup } from './Cleanup';
import { JAVA, temporaryDirectory } from './machine';
import { Member } from './Member';
import { Program } from './Program';

/** One or more addresses, separated by commas, and a token. */
export interface Destination {
  url: string;
  agentToken: string;
}

/** A JVM that holds any number of shaded agents. Crowd.java is the other end. */
export class Crowd {
  readonly program: Program;

  private readonly caches: string;
  private lastAnswer: Promise<unknown> = Promise.resolve();

  constructor(cleanup: Cleanup, javaOptions: string[] = [], environment: Record<string, string> = {}) {
    const java = ['-XX:TieredStopAtLevel=1', ...javaOptions, '-cp', classPath(), 'dev.fusebox.e2e.Crowd'];
    this.caches = temporaryDirectory(cleanup);
    this.program = new Program(cleanup, JAVA, java, environment);
    cleanup.add(() => this.program.endInput());
  }

  /** Where an instance keeps its cache, unless it is told otherwise. */
  cacheOf(instance: string): string {
    return join(this.caches, instance);
  }

  /** An agent writes its cache in the background, and so perhaps after it has acknowledged the snapshot. */
  async expectCached(instance: string, text: string): Promise<void> {
    const folder = this.cacheOf(instance);
    const contents = () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith('.snapshot'))
        .map((name) => gunzipSync(readFileSync(join(folder, name))).toString())
        .join();
    await expect.poll(contents).toContain(text);
  }

  /** Does not wait for a link. */
  async start(to: Destination, service: string, instance: string, cache = this.cacheOf(instance)): Promise<Member> {
    await this.ask(instance, 'start', service, to.url, to.agentToken, cache);
    return new Member(service, instance, (...words) => this.ask(instance, ...words));
  }

  async connect(to: Destination, service: string, instance: string): Promise<Member> {
    const member = await this.start(to, service, instance);
    await expect.poll(() => member.link()).toBe('CONNECTED');
    return member;
  }

  /** Answers come in the order of the questions, so each waits for the one before. */
  private ask(...words: string[]): Promise<string> {
    this.program.writeLine(words.join('\t'));
    const answer = this.lastAnswer.then(() => this.program.nextLine());
    this.lastAnswer = answer;
    return answer;
  }
}
