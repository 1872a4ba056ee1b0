import type { Divergence } from '../api/types';
import { describeOrder } from '../override/wording';
import { differences } from '../policy/differences';
import { clockTime } from '../ui/clock';

export type Side = 'agents' | 'database';

/** What changes on one side if it is made equal to the other: a sentence for each difference, overrides first. */
export function consequences(
  { policies, overrides }: Pick<Divergence, 'policies' | 'overrides'>,
  changing: Side,
): string[] {
  const prevailing: Side = changing === 'agents' ? 'database' : 'agents';
  return [
    ...overrides.flatMap((override) => {
      const before = override[changing];
      const after = override[prevailing];
      if (before && after) {
        const until = after.expiresAt ? `until ${clockTime(after.expiresAt)}` : 'with no expiry';
        return `The ${describeOrder(before)} becomes a ${describeOrder(after)}, ${until}.`;
      }
      if (before) {
        return `The ${describeOrder(before)} ends.`;
      }
      return after ? `A ${describeOrder(after)} starts.` : [];
    }),
    ...policies.map((policy) => {
      const before = policy[changing];
      const after = policy[prevailing];
      if (before && after) {
        return `Policy ${policy.name} changes: ${differences(before, after).join('; ')}.`;
      }
      return `Policy ${policy.name} is ${before ? 'removed' : 'added'}.`;
    }),
  ];
}
