import { type ReactNode, useState } from 'react';
import type { PolicyVersion, SavedPolicy } from '../api/types';
import { EndsCandidate } from '../tuning/CandidateNotices';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { FormDialog } from '../ui/FormDialog';
import { Modal } from '../ui/Modal';
import { DifferenceList } from './DifferenceList';
import { useRollBack } from './usePolicyChanges';
import { toYaml } from './yamlText';

interface Props {
  target: PolicyVersion;
  latest: SavedPolicy | null;
  onClose: () => void;
  children?: ReactNode;
}

export function RollBackDialog({ target, latest, onClose, children }: Props) {
  const [seen] = useState(latest);
  const rollBack = useRollBack(target.name, seen);
  if (seen && toYaml(seen) === toYaml(target.policy ?? {})) {
    const description = `Policy ${seen.name} v${seen.version} already has the values of v${target.version}.`;
    return (
      <Modal title="Nothing to change" description={description} onClose={onClose}>
        <div className="row end">
          <Button onClick={onClose}>Close</Button>
        </div>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={`Restore v${target.version} of ${target.name}?`}
      description="It is saved as a new version, with these changes."
      action="Restore"
      disabled={rollBack.isPending}
      onSubmit={() => rollBack.mutate(target.version, { onSuccess: onClose })}
      onClose={onClose}
    >
      {children}
      <EndsCandidate policy={target.name} />
      <DifferenceList before={seen ?? {}} after={target.policy ?? {}} />
      <Failure error={rollBack.error} />
    </FormDialog>
  );
}
