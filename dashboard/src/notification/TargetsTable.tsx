import { describeLimits } from '../access/limits';
import type { Target } from '../api/types';
import { Button } from '../ui/Button';
import { DialogButton } from '../ui/dialogs';
import { Failure } from '../ui/Failure';
import { count } from '../ui/format';
import { type Column, Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { FORMAT_NAMES } from './formats';
import { RemoveTargetDialog } from './TargetDialogs';
import { useConfirmTarget, useTestTarget } from './useNotifications';

const COLUMNS: Column[] = [
  'Name',
  'Format',
  'Sent to',
  'About',
  'State',
  'Added',
  { heading: 'Actions', kind: 'actions' },
];

function TargetRow({ target }: { target: Target }) {
  const testing = useTestTarget();
  const confirming = useConfirmTarget();
  return (
    <tr>
      <th scope="row" className="name">
        {target.name}
      </th>
      <td>{FORMAT_NAMES[target.format]}</td>
      <td>{target.origin}</td>
      <td className="prose">
        {describeLimits(target) ?? <span className="muted">All calls</span>}
        {target.types && <p className="detail">Only {target.types.join(', ')}</p>}
      </td>
      <td className="prose">
        {target.problem ? <span className="bad-text">{target.problem}</span> : 'No failure'}
        {target.pending > 0 && <p className="detail">{count(target.pending, 'message')} waiting</p>}
        <Failure error={testing.error ?? confirming.error} />
      </td>
      <td>
        By {target.createdBy}, <RelativeTime at={target.createdAt} />
      </td>
      <td className="actions">
        <div className="row end">
          {target.state === 'unconfirmed' ? (
            <Button kind="small" onClick={() => confirming.mutate(target)}>
              Confirm
            </Button>
          ) : (
            <Button kind="small" onClick={() => testing.mutate(target)}>
              Send a test
            </Button>
          )}
          <DialogButton kind="small" dialog={(close) => <RemoveTargetDialog target={target} onClose={close} />}>
            Remove
          </DialogButton>
        </div>
      </td>
    </tr>
  );
}

export function TargetsTable({ targets }: { targets: Target[] }) {
  return (
    <Table
      label="Targets"
      columns={COLUMNS}
      empty="There is no target, so nobody is told when a circuit opens or keeps failing."
    >
      {targets.map((target) => (
        <TargetRow key={target.id} target={target} />
      ))}
    </Table>
  );
}
