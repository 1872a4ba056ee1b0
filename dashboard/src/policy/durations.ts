const MILLIS: Partial<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Zero for what is no duration, which the server refuses anyway. */
export function millisOf(text: string): number {
  return [...text.matchAll(/([\d.]+) *(ms|s|m|h|d)/g)].reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * (MILLIS[unit ?? ''] ?? 0),
    0,
  );
}
