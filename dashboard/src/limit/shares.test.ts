import { describe, expect, it } from 'vitest';
import { pageOfShares } from './shares';

const SHARES = Array.from({ length: 1000 }, (_, number) => ({
  service: number < 500 ? 'Cart' : 'orders',
  instance: `pod [${number}]`,
  share: 1,
  fallbackShare: 1,
  used: 1,
  wanted: number,
  silent: number === 700,
}));

function firstTwo(view: Parameters<typeof pageOfShares>[1]): string[] {
  return pageOfShares(SHARES, view)
    .items.slice(0, 2)
    .map(({ instance }) => instance);
}

describe('a thousand shares', () => {
  it('come a hundred at a time', () => {
    expect(pageOfShares(SHARES, {})).toMatchObject({ items: { length: 100 }, nextCursor: '100', total: 1000 });
    expect(pageOfShares(SHARES, { cursor: '900' })).toMatchObject({ items: { length: 100 }, nextCursor: undefined });
  });

  it('start with the silent, in either order', () => {
    expect(firstTwo({})).toEqual(['pod [700]', 'pod [0]']);
    expect(firstTwo({ order: 'wanted' })).toEqual(['pod [700]', 'pod [999]']);
  });

  it('are searched by instance or service, as plain text in any case', () => {
    expect(firstTwo({ search: '[12]' })).toEqual(['pod [12]']);
    expect(pageOfShares(SHARES, { search: 'cart' }).total).toBe(500);
  });

  it('start from the first when the cursor is nonsense', () => {
    expect(firstTwo({ cursor: '-5' })).toEqual(firstTwo({}));
  });
});
