import type { TimelineEvent } from '../api/types';
import { isFleetDecision } from './sentences';

const TOGETHER_MILLIS = 30_000;

/** An event, and the instances that it stands for. */
export interface Folded {
  event: TimelineEvent;
  instances: Set<string>;
}

/**
 * The same transition in many instances becomes one row, unless a change came between them. One that follows dropped
 * transitions keeps its own row, and so does a decision of the fleet. They are newest first.
 */
export function fold(events: TimelineEvent[]): Folded[] {
  const rows: Folded[] = [];
  const open = new Map<string, Folded>();
  for (const event of events) {
    const { type, service, endpoint, to, cause, instance = '', time } = event;
    const key = JSON.stringify([service, endpoint, to, cause]);
    const row = open.get(key);
    if (type !== 'transition') {
      open.clear();
      rows.push({ event, instances: new Set() });
    } else if (isFleetDecision(event)) {
      rows.push({ event, instances: new Set() });
    } else if (event.droppedBefore) {
      rows.push({ event, instances: new Set([instance]) });
    } else if (row && !row.instances.has(instance) && Date.parse(row.event.time) - Date.parse(time) < TOGETHER_MILLIS) {
      row.instances.add(instance);
    } else {
      const first = { event, instances: new Set([instance]) };
      open.set(key, first);
      rows.push(first);
    }
  }
  return rows;
}
