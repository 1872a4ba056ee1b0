import { useMayOverride } from '../access/useSession';
import type { Override } from '../api/types';
import { DialogButton } from '../ui/dialogs';
import { ChangeDialog } from './ChangeDialog';
import { ExtendDialog } from './ExtendDialog';
import { ReleaseDialog } from './ReleaseDialog';

export function OverrideButtons({ override }: { override: Override }) {
  return (
    useMayOverride()(override) && (
      <div className="row end">
        {!override.held && override.expiresAt && (
          <DialogButton kind="small" dialog={(close) => <ExtendDialog override={override} onClose={close} />}>
            Extend
          </DialogButton>
        )}
        {!override.held && (
          <span className="change">
            <DialogButton kind="small" dialog={(close) => <ChangeDialog override={override} onClose={close} />}>
              Change
            </DialogButton>
          </span>
        )}
        <DialogButton kind="small" dialog={(close) => <ReleaseDialog overrides={[override]} onClose={close} />}>
          Release
        </DialogButton>
      </div>
    )
  );
}
