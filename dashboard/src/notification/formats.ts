import type { Target, TargetRequest } from '../api/types';
import type { Choice } from '../ui/fields';

type Format = Target['format'];
type MessageType = NonNullable<TargetRequest['types']>[number];

export const FORMAT_NAMES: Record<Format, string> = {
  slack: 'Slack',
  json: 'Signed JSON',
  pagerduty: 'PagerDuty',
  alertmanager: 'Alertmanager',
};

const WEBHOOK = {
  label: 'Webhook address',
  help: 'Only its host is shown afterwards. Redirects are not followed.',
  required: true,
};

export const ADDRESS_FIELDS: Record<Format, typeof WEBHOOK> = {
  slack: WEBHOOK,
  json: WEBHOOK,
  pagerduty: {
    label: 'Events API address',
    help: 'Leave it empty, unless your account is in another region than the US.',
    required: false,
  },
  alertmanager: { label: 'Alertmanager address', help: 'Such as http://alertmanager:9093.', required: true },
};

export function pages(format: Format): boolean {
  return format === 'pagerduty' || format === 'alertmanager';
}

function only(label: string, ...types: MessageType[]): Choice {
  return { label, value: types.join() };
}

/** The value of each is its types, with commas. */
export function typeChoices(format: Format): Choice[] {
  if (pages(format)) {
    return [
      only('A breaker opens, or calls keep failing'),
      only('A breaker opens', 'circuit-opened'),
      only('Calls keep failing', 'circuit-failing'),
    ];
  }
  return [
    only('Everything'),
    only('Circuits that open, keep failing or recover', 'circuit-opened', 'circuit-failing', 'circuit-recovered'),
    only('Overrides', 'override-started', 'override-ending', 'override-ended'),
    only('Changes that wait for approval', 'change-requested'),
  ];
}
