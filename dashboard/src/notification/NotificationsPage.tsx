import { DialogButton } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { Table } from '../ui/Table';
import { useParameters } from '../ui/useParameters';
import { MessageRow } from './MessageRow';
import { NewTargetDialog } from './TargetDialogs';
import { TargetsTable } from './TargetsTable';
import { useNotifications, useTargets } from './useNotifications';

export function NotificationsPage() {
  const [{ cursor }, set] = useParameters();
  const targets = useTargets();
  const messages = useNotifications(cursor);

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
      <Loaded query={targets}>{(all) => <TargetsTable targets={all} />}</Loaded>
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
