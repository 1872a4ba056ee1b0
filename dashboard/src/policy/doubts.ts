import type { Policy } from '../api/types';
import { millisOf } from './durations';
import { savedText } from './edits';
import { ALL_FIELDS, type FieldSpec } from './schema';

const HOUR = 3_600_000;

function doubtAbout({ path, label, key }: FieldSpec, text: string): string | false {
  const millis = millisOf(text);
  if (key.startsWith('openFor') && millis > HOUR) {
    return `${label} is ${text}. Once it opens, a circuit rejects every call for that long, even if its dependency recovers at once.`;
  }
  if (path.startsWith('timeout.') && millis > 0 && millis < 10) {
    return `${path} is ${text}, which few calls over a network can meet.`;
  }
  // The thresholds are refused below 1.
  const fraction = key.endsWith('Percent') && !key.endsWith('RatePercent') && Number(text) > 0 && Number(text) < 1;
  return fraction && `${label} is ${text}, which means ${text}%, not ${Math.round(Number(text) * 100)}%.`;
}

/** The values that are valid but look like slips, among those that were changed. */
export function policyDoubts(before: Partial<Policy>, after: Policy): string[] {
  return ALL_FIELDS.filter((field) => savedText(before, field) !== savedText(after, field)).flatMap(
    (field) => doubtAbout(field, savedText(after, field)) || [],
  );
}
