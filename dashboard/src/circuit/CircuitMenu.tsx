import { useMayOverride } from '../access/useSession';
import type { Circuit } from '../api/types';
import { OrderDialog } from '../override/OrderDialog';
import { ReleaseDialog } from '../override/ReleaseDialog';
import { useOverrides } from '../override/useOverrides';
import { ACTION_LABELS, ORDERS } from '../override/wording';
import { type Action, ActionMenu } from '../ui/ActionMenu';
import { overridesOf } from './overrides';

/** All that the user may do to a circuit. */
export function CircuitMenu({ circuit }: { circuit: Circuit }) {
  const mayOverride = useMayOverride();
  const releasable = overridesOf(circuit, useOverrides().data ?? []).filter(mayOverride);
  const { service, endpoint } = circuit;
  if (!mayOverride(circuit)) {
    return null;
  }

  const actions: Action[] = ORDERS.map((action) => ({
    label: ACTION_LABELS[action],
    dialog: (close) => <OrderDialog start={{ action, service, endpoint }} onClose={close} />,
  }));
  if (releasable.length > 0) {
    actions.unshift({
      label: 'Release',
      dialog: (close) => <ReleaseDialog overrides={releasable} circuit={circuit} onClose={close} />,
    });
  }
  return <ActionMenu label={`Actions for ${endpoint} in ${service}`} actions={actions} />;
}
