import type { FleetLimit } from '../api/types';
import type { Look } from '../ui/Badge';
import { count, whole } from '../ui/format';

const UNITS = [
  [3_600_000, 'an hour', 'h'],
  [60_000, 'a minute', 'min'],
  [1000, 'a second', 's'],
] as const;

/** As in "a second" or "every 90 s". It is never rounded, since it is part of the limit. */
export function describeSpan(millis: number): string {
  const unit = UNITS.find(([length]) => millis % length === 0);
  if (!unit) {
    return `every ${whole(millis)} ms`;
  }
  const [length, one, symbol] = unit;
  return millis === length ? one : `every ${whole(millis / length)} ${symbol}`;
}

export function describeLimit({ calls, perMillis }: FleetLimit): string {
  return `${count(calls, 'call')} ${describeSpan(perMillis)}`;
}

export function limitLook({ calls, wanted }: FleetLimit): Look {
  return wanted > calls ? { word: 'Demand above limit', tone: 'warning' } : { word: 'Has room', tone: 'good' };
}
