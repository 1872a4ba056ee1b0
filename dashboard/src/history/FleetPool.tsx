import type { TimelineEvent } from '../api/types';
import { describePool } from './sentences';

/** The instances behind a decision of the fleet. An instance's own transition has none. */
export function FleetPool({ event }: { event: TimelineEvent }) {
  const sentence = describePool(event);
  return sentence && <p className="detail">{sentence}</p>;
}
