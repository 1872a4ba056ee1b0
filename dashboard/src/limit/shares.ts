import type { LimitShare } from '../api/types';

const PAGE_SIZE = 100;

interface View {
  search?: string;
  order?: string;
  cursor?: string;
}

/** Silent instances come first, or they would be lost among a thousand. Ties keep the server's order, which is by name. */
export function pageOfShares(shares: LimitShare[], { search = '', order, cursor }: View) {
  const text = search.trim().toLowerCase();
  const matching = shares
    .filter(({ service, instance }) => [service, instance].some((name) => name.toLowerCase().includes(text)))
    .sort((a, b) => Number(b.silent) - Number(a.silent) || (order === 'wanted' ? b.wanted - a.wanted : 0));
  const from = /^\d+$/.test(cursor ?? '') ? Number(cursor) : 0;
  const to = from + PAGE_SIZE;
  return {
    items: matching.slice(from, to),
    nextCursor: to < matching.length ? String(to) : undefined,
    total: matching.length,
  };
}
