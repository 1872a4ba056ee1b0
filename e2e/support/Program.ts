import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import type { Cleanup } from './Cleanup';
import { environmentWith, REPOSITORY } from './machine';

const PATIENCE_MILLIS = 90_000;
const GRACE_MILLIS = 20_000;

/** A child process, run in the repository's root, that the clean-up stops. */
export class Program {
  /** Standard output and standard error so far. */
  output = '';
  /** The exit code, or the signal that ended it. */
  readonly exited: Promise<number | string | null>;

  private readonly child: ChildProcessWithoutNullStreams;
  private readonly unread: string[] = [];
  private readonly news = new EventEmitter();
  private outputEnded = false;

  /** The settings replace every FUSEBOX_* variable of the caller. */
  constructor(cleanup: Cleanup, command: string, args: string[], settings: Record<string, string> = {}) {
    this.child = spawn(command, args, { cwd: REPOSITORY, env: environmentWith(settings) });
    const note = (text: string | Error) => {
      this.output += String(text);
    };
    this.child.stdout.setEncoding('utf8').on('data', note);
    this.child.stderr.setEncoding('utf8').on('data', note);
    this.child.stdin.on('error', note);
    this.child.on('error', note);
    this.exited = new Promise((resolve) => {
      this.child.on('exit', (code, signal) => resolve(code ?? signal));
      this.child.on('error', () => resolve(null));
    });
    createInterface(this.child.stdout).on('line', (line) => {
      this.unread.push(line);
      this.news.emit('news');
    });
    this.child.stdout.on('close', () => {
      this.outputEnded = true;
      this.news.emit('news');
    });
    cleanup.add(() => this.stop());
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Reads standard output up to the next line that matches, and gives that line. */
  async nextLine(pattern = /^/, patienceMillis = PATIENCE_MILLIS): Promise<string> {
    const signal = AbortSignal.timeout(patienceMillis);
    for (;;) {
      const line = this.unread.shift();
      if (line !== undefined) {
        if (pattern.test(line)) {
          return line;
        }
      } else if (this.outputEnded || signal.aborted) {
        const why = this.outputEnded ? 'ended' : 'timed out';
        throw new Error(`${this.child.spawnargs.join(' ')} ${why} with no line like ${pattern}:\n${this.output}`);
      } else {
        await once(this.news, 'news', { signal }).catch(() => undefined);
      }
    }
  }

  /** Waits for it to end by itself, and for the last of its output. */
  async result(): Promise<{ code: Awaited<Program['exited']>; output: string }> {
    const code = await this.exited;
    await Promise.all([finished(this.child.stdout), finished(this.child.stderr)]);
    return { code, output: this.output };
  }

  writeLine(line: string): void {
    this.child.stdin.write(`${line}\n`);
  }

  /** Ends its input, and waits for it to exit. */
  endInput(): Program['exited'] {
    this.child.stdin.end();
    return this.exited;
  }

  /** Sends a signal to this process alone. */
  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  /** Sends the signal and waits for the exit, killing it if that takes too long. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Program['exited'] {
    this.signal(signal);
    const lastResort = setTimeout(() => this.signal('SIGKILL'), GRACE_MILLIS);
    return this.exited.finally(() => clearTimeout(lastResort));
  }
}
