import { useState } from 'react';
import { Link } from 'react-router';
import { useMayOperate } from '../access/useSession';
import type { Override } from '../api/types';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { Badge } from '../ui/Badge';
import { Button } from '../ui/Button';
import { type Column, Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { Expiry } from './Expiry';
import { ReleaseDialog } from './ReleaseDialog';
import { ACTION_LABELS } from './wording';

const COLUMNS: Column[] = [
  'Override',
  'Endpoint',
  'Callers',
  'Reason',
  'Set by',
  'Lasts',
  'Rollout',
  { heading: 'Actions', kind: 'actions' },
];

function labelOf({ action, percent }: Override): string {
  return percent === undefined ? ACTION_LABELS[action] : `${ACTION_LABELS[action]} ${percent}%`;
}

export function OverridesTable({ overrides }: { overrides: Override[] }) {
  const mayOperate = useMayOperate();
  const rollouts = useRollouts(overrides.filter(({ held }) => !held).map((override) => override.revision));
  const [releasing, setReleasing] = useState<Override>();
  return (
    <>
      <Table
        label="Active overrides"
        columns={COLUMNS}
        empty={mayOperate ? "No override is active. Start one from a circuit's row." : 'No override is active.'}
      >
        {overrides.map((override) => (
          <tr key={override.id}>
            <td>
              <Badge word={labelOf(override)} tone="manual" />
            </td>
            <th scope="row" className="name">
              {override.endpoint}
            </th>
            <td>
              {override.service ?? 'All services'}
              {override.instance && <p className="detail">Only {override.instance}</p>}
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
              {mayOperate && (
                <Button kind="small" onClick={() => setReleasing(override)}>
                  Release
                </Button>
              )}
            </td>
          </tr>
        ))}
      </Table>
      {releasing && <ReleaseDialog overrides={[releasing]} onClose={() => setReleasing(undefined)} />}
    </>
  );
}
