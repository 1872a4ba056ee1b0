import { count } from '../ui/format';
import { millisOf } from './durations';

const SPANS: Partial<Record<number, string>> = { 1000: 'a second', 60_000: 'a minute', 3_600_000: 'an hour' };

/** As in "100 calls a second" or "5 calls every 10s". Both texts may be half typed. */
export function describeRate(calls: string, per: string): string {
  const amount = /^\d+$/.test(calls) ? count(Number(calls), 'call') : '? calls';
  return `${amount} ${SPANS[millisOf(per)] ?? `every ${per}`}`;
}
