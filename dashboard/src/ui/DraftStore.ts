import { basePath } from '../api/basePath';
import { readFromTab, writeToTab } from '../api/tabStorage';

interface Entry {
  value: unknown;
  /** Whether it would outlive a reload. */
  stored: boolean;
}

/** By storage key. It outlives a session, so that whoever signs in again finds even what could not be stored. */
const entries = new Map<string, Entry>();

/**
 * What one person has typed in this tab and not yet saved. It is in the tab's session storage, so two tabs never write
 * over each other's. A secret is held in memory only.
 */
export class DraftStore {
  private readonly prefix: string;
  private readonly listeners = new Set<() => void>();
  private closed = false;

  constructor(owner: string) {
    this.prefix = `fusebox-draft ${JSON.stringify([basePath, owner])} `;
  }

  /** Gives the way to close it when the session ends. A form that goes away after that cannot discard its draft. */
  open(): () => void {
    this.closed = false;
    return () => {
      this.closed = true;
    };
  }

  get(name: string): unknown {
    const key = this.prefix + name;
    const entry = entries.get(key) ?? { value: readFromTab(key), stored: true };
    entries.set(key, entry);
    return entry.value;
  }

  /** Undefined discards it. */
  set(name: string, value: unknown, secret = false): void {
    if (this.closed) {
      return;
    }
    const key = this.prefix + name;
    entries.set(key, { value, stored: secret && value !== undefined ? false : writeToTab(key, value) });
    this.listeners.forEach((listener) => listener());
  }

  wouldOutliveReload(): boolean {
    return [...entries].every(([key, { stored }]) => stored || !key.startsWith(this.prefix));
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}
