import { useMayOperate } from '../access/useSession';
import { DrillsPanel } from '../drill/DrillsPanel';
import { DialogButton } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { OrderDialog } from './OrderDialog';
import { OverridesTable } from './OverridesTable';
import { useOverrides } from './useOverrides';

export function OverridesPage() {
  const mayOperate = useMayOperate();
  const query = useOverrides();
  return (
    <>
      <PageHeader title="Overrides" summary="Temporary orders that beat every policy. New instances inherit them.">
        {mayOperate && (
          <>
            <DialogButton dialog={(close) => <OrderDialog start={{ action: 'reset' }} onClose={close} />}>
              Reset breakers
            </DialogButton>
            <DialogButton
              kind="primary"
              dialog={(close) => <OrderDialog start={{ action: 'force-open' }} onClose={close} />}
            >
              New override
            </DialogButton>
          </>
        )}
      </PageHeader>
      <Loaded query={query}>{(overrides) => <OverridesTable overrides={overrides} />}</Loaded>
      <DrillsPanel />
    </>
  );
}
