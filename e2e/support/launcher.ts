import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import type { Cleanup } from './Cleanup';
import { temporaryDirectory } from './machine';
import { Program } from './Program';

/** Runs `./fusebox COMMAND` with a home of its own, where `serve` would keep its data. */
export async function launch(cleanup: Cleanup, command: string, settings: Record<string, string>) {
  // Any build comes first, since it needs the real home for Maven's and npm's downloads.
  const build = new Program(cleanup, 'scripts/build', []);
  expect(await build.exited, build.output).toBe(0);
  const home = temporaryDirectory(cleanup);
  return { home, program: new Program(cleanup, './fusebox', [command], { HOME: home, ...settings }) };
}

/** Reads up to the line with this label, and gives the address or path at its end. */
export async function printed(program: Program, label: string): Promise<string> {
  return (await program.nextLine(new RegExp(label))).split(' ').at(-1) ?? '';
}

/** Those of these processes that still run. One that has ended but was never reaped does not. */
export function stillRunning(pids: number[]): number[] {
  return processes()
    .filter(({ pid, state }) => pids.includes(pid) && !state.startsWith('Z'))
    .map(({ pid }) => pid);
}

export function withDescendants(root: number | undefined): number[] {
  const children = processes().filter(({ parent }) => parent === root);
  return root === undefined ? [] : [root, ...children.flatMap(({ pid }) => withDescendants(pid))];
}

function processes() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/))
    .map(([pid, parent, state]) => ({ pid: Number(pid), parent: Number(parent), state: state ?? '' }));
}
