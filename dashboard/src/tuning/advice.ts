import type { Advice } from '../api/types';
import type { Edits } from '../policy/edits';
import type { Look } from '../ui/Badge';

export const SEVERITY_LOOKS: Record<Advice['severity'], Look> = {
  critical: { word: 'Critical', tone: 'bad' },
  warning: { word: 'Warning', tone: 'warning' },
  info: { word: 'Note', tone: 'neutral' },
};

const CANNOT_OPEN = 'Why its breaker cannot open';

/** The findings that head a policy's page, and what they stand under. */
export const GAP_HEADINGS: Partial<Record<Advice['code'], string>> = {
  'never-trips': CANNOT_OPEN,
  'observe-only': CANNOT_OPEN,
  'forced-closed': CANNOT_OPEN,
  'no-breaker': CANNOT_OPEN,
  'unknown-exception': 'Unknown exceptions',
};

/** A list has a finding for each of its unknown exceptions, which only their messages tell apart. */
export function adviceKey({ policy, code, field, message }: Advice): string {
  return `${policy} ${code} ${field} ${code === 'unknown-exception' ? message : ''}`;
}

/** The suggested value as it is shown, and the edits that type it. */
export function remedyOf({ field, suggested }: Advice): { text: string; edits: Edits } | undefined {
  if (suggested === undefined || suggested === null) {
    return undefined;
  }
  const [section, inside] = field.split('.');
  const values = [suggested].flat().map(String);
  return {
    text: values.join(', '),
    edits: { ...(section && inside && { [section]: 'on' }), [field]: values.join('\n') },
  };
}
