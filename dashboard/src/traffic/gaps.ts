import type { TrafficOverTime } from '../api/types';
import { clockTime } from '../ui/clock';
import { count } from '../ui/format';

export function describeGap({ since, until, instances, cause }: TrafficOverTime['gaps'][number]): string {
  const whose = `The calls of ${count(instances, 'instance')}`;
  return cause === 'lost'
    ? `${whose} are missing from ${clockTime(since)} to ${clockTime(until)}: the counters could not be kept until they were stored.`
    : `${whose} are missing since ${clockTime(since)}: there is no link. They are filled in if it comes back.`;
}
