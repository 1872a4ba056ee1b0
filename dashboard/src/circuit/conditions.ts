import type { Condition, InstanceCounts } from '../api/types';
import type { Look } from '../ui/Badge';

export const CONDITION_LOOKS: Record<Condition, Look & { counter: keyof InstanceCounts }> = {
  open: { word: 'Open', tone: 'bad', counter: 'open' },
  'forced-open': { word: 'Forced open', tone: 'manual', counter: 'forcedOpen' },
  'half-open': { word: 'Half-open', tone: 'warning', counter: 'halfOpen' },
  unknown: { word: 'Unknown', tone: 'neutral', counter: 'unknown' },
  'forced-closed': { word: 'Forced closed', tone: 'manual', counter: 'forcedClosed' },
  closed: { word: 'Closed', tone: 'good', counter: 'closed' },
};

/** Worst first. */
export const CONDITIONS = Object.keys(CONDITION_LOOKS) as Condition[];
