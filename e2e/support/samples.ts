import { join } from 'node:path';
import type { Api } from './Api';
import { REPOSITORY } from './machine';

export const SAMPLES = join(REPOSITORY, 'compatibility', 'samples');

/** A cache belongs to an address, so a sample's server had this one. */
export const SAMPLE_PORT = 7079;

/** A sample's targets are encrypted under this key. Other tokens would revoke these, and so add events. */
export const SAMPLE_SECRETS = {
  FUSEBOX_SECRET_KEY: 'the-key-of-the-stored-samples-and-of-nothing-else',
  FUSEBOX_ADMIN_TOKEN: 'the-admin-token-of-the-stored-samples',
  FUSEBOX_AGENT_TOKEN: 'the-agent-token-of-the-stored-samples',
};

/** What a sample's `contents.json` holds. That of 0.1.0 has only the first two. */
export interface Recorded {
  viewerToken: string;
  contents: Record<string, unknown>;
  transitions?: object[];
  /** It is limited to a dependency, and may approve the change that waits. */
  teamToken?: string;
}

const LISTS = [
  '/policies',
  '/policies/payments/history',
  '/policies/retired/history',
  '/overrides',
  '/candidates',
  '/drills',
];

function without(field: string, items: object[]): object[] {
  return items.map((item) => Object.fromEntries(Object.entries(item).filter(([name]) => name !== field)));
}

/** What a database keeps for good, less what a restore changes: it suspends the targets, and rejects the changes that wait. */
export async function lastingContents(api: Api): Promise<Record<string, unknown>> {
  const lists = await Promise.all(LISTS.map(async (path) => [path, await api.list(path)] as const));
  const events = (await api.list('/events')).filter(
    ({ type, reason }) => type !== 'transition' && !String(reason).endsWith('It came from a backup'),
  );
  return {
    ...Object.fromEntries(lists),
    '/notification-targets': without('state', await api.list('/notification-targets')),
    '/change-requests': await api.list('/change-requests', { status: 'approved' }),
    '/events': events.reverse(),
  };
}

/** The names of the counters that are above zero in the last hour. */
export async function countersOf(api: Api, endpoint: string): Promise<string[]> {
  const path = `/traffic?service=checkout&endpoint=${endpoint}&range=1h`;
  const { points } = await api.ok<{ points: object[] }>('GET', path);
  const counted = points.flatMap(Object.entries).filter(([, value]) => typeof value === 'number' && value > 0);
  return [...new Set(counted.map(([name]) => name))].sort();
}

/** The transitions by id, without their times. They are removed as a sample ages. */
export async function transitions(api: Api): Promise<object[]> {
  const events = await api.list<{ id: number }>('/events', { type: 'transition' });
  return without(
    'time',
    events.sort((one, other) => one.id - other.id),
  );
}
