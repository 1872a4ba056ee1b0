import { Link } from 'react-router';
import type { Override } from '../api/types';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { Badge } from '../ui/Badge';
import { type Column, Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { Expiry } from './Expiry';
import { OverrideButtons } from './OverrideButtons';
import { StandingBadge } from './StandingBadge';
import { overrideLabel } from './wording';

const COLUMNS: Column[] = [
  'Override',
  'Endpoint',
  'Callers',
  'Standing',
  'Reason',
  'Set by',
  'Lasts',
  'Rollout',
  { heading: 'Actions', kind: 'actions' },
];

export function OverridesTable({ overrides }: { overrides: Override[] }) {
  const rollouts = useRollouts(overrides.filter(({ held }) => !held).map((override) => override.revision));
  return (
    <Table label="Active overrides" columns={COLUMNS} empty="No override is active.">
      {overrides.map((override) => (
        <tr key={override.id}>
          <td>
            <Badge word={overrideLabel(override)} tone="manual" />
          </td>
          <th scope="row" className="name">
            {override.endpoint}
          </th>
          <td>
            {override.service ?? 'All services'}
            {override.instance && <p className="detail">Only {override.instance}</p>}
          </td>
          <td className="prose">
            <StandingBadge override={override} />
            {override.standing?.detail && <p className="detail">{override.standing.detail}</p>}
          </td>
          {override.held ? (
            <td colSpan={2} className="prose">
              <Badge word="Held only by agents" tone="warning" />
              <p className="detail">The database has lost it, with its reason and author.</p>
            </td>
          ) : (
            <>
              <td className="prose">{override.reason}</td>
              <td>
                {override.author}, <RelativeTime at={override.createdAt} />
              </td>
            </>
          )}
          <td>
            <Expiry override={override} />
          </td>
          <td>
            {override.held ? (
              <Link to="/restore">On diverged instances only</Link>
            ) : (
              <Applied rollout={rollouts.get(override.revision)} />
            )}
          </td>
          <td className="actions">
            <OverrideButtons override={override} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
