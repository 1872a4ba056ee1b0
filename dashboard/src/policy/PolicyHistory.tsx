import { useState } from 'react';
import { useMayWritePolicy } from '../access/useSession';
import type { PolicyVersion, SavedPolicy } from '../api/types';
import { Button } from '../ui/Button';
import { Loaded } from '../ui/Loaded';
import { type Column, Table } from '../ui/Table';
import { Time } from '../ui/Time';
import { DifferenceList } from './DifferenceList';
import { RollBackDialog } from './RollBackDialog';
import { usePolicyHistory } from './usePolicies';

const COLUMNS: Column[] = ['Version', 'Saved', 'By', 'Change', { heading: 'Actions', kind: 'actions' }];

function Change({ entry, previous }: { entry: PolicyVersion; previous: PolicyVersion | undefined }) {
  if (!entry.policy) {
    return 'Deleted';
  }
  return (
    <>
      {entry.restoredFrom ? `Restored v${entry.restoredFrom}` : !previous?.policy && 'Created'}
      {previous?.policy && <DifferenceList before={previous.policy} after={entry.policy} />}
    </>
  );
}

export function PolicyHistory({ name, latest }: { name: string; latest: SavedPolicy | null }) {
  const mayWritePolicy = useMayWritePolicy();
  const query = usePolicyHistory(name);
  const [target, setTarget] = useState<PolicyVersion>();
  return (
    <section className="stack">
      <h2>History</h2>
      <Loaded query={query}>
        {(history) => (
          <Table label="History" columns={COLUMNS} empty="No policy has ever had this name.">
            {history.map((entry, index) => (
              <tr key={entry.version}>
                <th scope="row">v{entry.version}</th>
                <td>
                  <Time at={entry.time} />
                </td>
                <td>{entry.author}</td>
                <td className="prose">
                  <Change entry={entry} previous={history[index + 1]} />
                </td>
                <td className="actions">
                  {entry.policy && mayWritePolicy(entry.policy) && index > 0 && (
                    <Button kind="small" onClick={() => setTarget(entry)}>
                      Restore v{entry.version}
                    </Button>
                  )}
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
      {target && <RollBackDialog target={target} latest={latest} onClose={() => setTarget(undefined)} />}
    </section>
  );
}
