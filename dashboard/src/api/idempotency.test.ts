import { beforeEach, describe, expect, it, vi } from 'vitest';

vi.mock('./basePath', () => ({ basePath: '' }));

const stored = new Map<string, string>();

function reload() {
  vi.resetModules();
  return import('./idempotency');
}

beforeEach(() => {
  stored.clear();
  vi.stubGlobal('sessionStorage', {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  });
});

describe('a write with no answer', () => {
  it('keeps its key past another such write and a reload, and its body is not stored', async () => {
    const { keyFor } = await reload();
    const first = keyFor('POST', '/overrides', 'payments');
    expect(keyFor('POST', '/overrides', 'search')).not.toBe(first);

    expect((await reload()).keyFor('POST', '/overrides', 'payments')).toBe(first);
    expect([...stored.values()].join()).not.toContain('payments');
  });

  it('is a new wish once it is answered, or something has been released', async () => {
    const { answered, keyFor } = await reload();
    const first = keyFor('POST', '/overrides', 'payments');
    answered(first);
    const second = keyFor('POST', '/overrides', 'payments');
    keyFor('DELETE', '/overrides/1', undefined);

    expect(new Set([first, second, keyFor('POST', '/overrides', 'payments')]).size).toBe(3);
  });
});
