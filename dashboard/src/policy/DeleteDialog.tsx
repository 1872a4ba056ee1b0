import type { ReactNode } from 'react';
import type { SavedPolicy } from '../api/types';
import { Reach } from '../circuit/Reach';
import { EndsCandidate } from '../tuning/CandidateNotices';
import { Failure } from '../ui/Failure';
import { FormDialog } from '../ui/FormDialog';
import { useDeletePolicy } from './usePolicyChanges';

interface Props {
  policy: SavedPolicy;
  onClose: () => void;
  children?: ReactNode;
}

export function DeleteDialog({ policy, onClose, children }: Props) {
  const deletion = useDeletePolicy();
  return (
    <FormDialog
      title={`Delete policy ${policy.name}?`}
      description="Its calls go to the next most specific policy, or unprotected if there is none. Its history stays, and can bring it back."
      action="Delete policy"
      dangerous
      disabled={deletion.isPending}
      onSubmit={() => deletion.mutate(policy, { onSuccess: onClose })}
      onClose={onClose}
    >
      {children}
      <EndsCandidate policy={policy.name} />
      <Reach scope={policy} />
      <Failure error={deletion.error} />
    </FormDialog>
  );
}
