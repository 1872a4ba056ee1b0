import { useMayOverride, useMayWritePolicy } from '../access/useSession';
import type { TimelineEvent } from '../api/types';
import { OrderDialog } from '../override/OrderDialog';
import { ReleaseDialog } from '../override/ReleaseDialog';
import { useOverrides } from '../override/useOverrides';
import { UndoEditDialog } from '../policy/UndoEditDialog';
import { DialogButton, type Draw } from '../ui/dialogs';

function useUndo(event: TimelineEvent): Draw | undefined {
  const { type, policy, policyVersion, action, endpoint, service, instance, percent, delayMillis } = event;
  const override = useOverrides().data?.find(({ id }) => id === event.overrideId);
  if (type.startsWith('policy-') && policy && policyVersion) {
    return (close) => <UndoEditDialog name={policy} version={policyVersion} onClose={close} />;
  }
  if (type === 'override-started' && override) {
    return (close) => <ReleaseDialog overrides={[override]} onClose={close} />;
  }
  if (type === 'override-released' && action) {
    const start = { action, endpoint, service, instance, percent, delayMillis, reason: 'Released too soon' };
    return (close) => <OrderDialog start={start} onClose={close} />;
  }
  return undefined;
}

/** For a change that can be taken back, by a user who may. */
export function UndoButton({ event }: { event: TimelineEvent }) {
  const dialog = useUndo(event);
  const mayOverride = useMayOverride();
  const mayWritePolicy = useMayWritePolicy();
  const allowed = event.overrideId ? mayOverride(event) : mayWritePolicy(event);
  return (
    dialog &&
    allowed && (
      <DialogButton kind="small" dialog={dialog}>
        Undo
      </DialogButton>
    )
  );
}
