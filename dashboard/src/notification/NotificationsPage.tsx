import type { Target } from '../api/types';
import { Button } from '../ui/Button';
import { DialogButton } from '../ui/dialogs';
import { Failure } from '../ui/Failure';
import { count } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { type Column, Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { useParameters } from '../ui/useParameters';
import { MessageRow } from './MessageRow';
import { FORMAT_NAMES, NewTargetDialog, RemoveTargetDialog } from './TargetDialogs';
import { useNotifications, useTargets, useTestTarget } from './useNotifications';

const COLUMNS: Column[] = ['Name', 'Format', 'Sent to', 'State', 'Added', { heading: 'Actions', kind: 'actions' }];

function TargetRow({ target, onTest }: { target: Target; onTest: () => void }) {
  return (
    <tr>
      <th scope="row" className="name">
        {target.name}
      </th>
      <td>{FORMAT_NAMES[target.format]}</td>
      <td>{target.origin}</td>
      <td className="prose">
        {target.problem ? <span className="bad-text">{target.problem}</span> : 'No failure'}
        {target.pending > 0 && <p className="detail">{count(target.pending, 'message')} waiting</p>}
      </td>
      <td>
        By {target.createdBy}, <RelativeTime at={target.createdAt} />
      </td>
      <td className="actions">
        <div className="row end">
          <Button kind="small" onClick={onTest}>
            Send a test
          </Button>
          <DialogButton kind="small" dialog={(close) => <RemoveTargetDialog target={target} onClose={close} />}>
            Remove
          </DialogButton>
        </div>
      </td>
    </tr>
  );
}

export function NotificationsPage() {
  const [{ cursor }, set] = useParameters();
  const targets = useTargets();
  const messages = useNotifications(cursor);
  const testing = useTestTarget();

  return (
    <>
      <PageHeader
        title="Notifications"
        summary="Instances that trip together make one message, and a circuit that flaps is told of once."
      >
        <DialogButton kind="primary" dialog={(close) => <NewTargetDialog onClose={close} />}>
          New target
        </DialogButton>
      </PageHeader>
      <Failure error={testing.error} />
      <Loaded query={targets}>
        {(all) => (
          <Table
            label="Targets"
            columns={COLUMNS}
            empty="There is no target, so nobody is told when a circuit opens or keeps failing."
          >
            {all.map((target) => (
              <TargetRow key={target.id} target={target} onTest={() => testing.mutate(target)} />
            ))}
          </Table>
        )}
      </Loaded>
      <h2>Messages</h2>
      <Loaded query={messages}>
        {(page) => (
          <>
            <Table
              label="Messages"
              columns={['Time', 'Target', 'Message', 'Delivery']}
              empty="None in the last 30 days."
            >
              {page.items.map((notification) => (
                <MessageRow key={notification.number} notification={notification} />
              ))}
            </Table>
            <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
          </>
        )}
      </Loaded>
    </>
  );
}
