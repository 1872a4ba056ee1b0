import { useMayWritePolicy } from '../access/useSession';
import type { ChangeRequest, ChangeReview } from '../api/types';
import { Button } from '../ui/Button';
import { DialogButton } from '../ui/dialogs';
import { Failure } from '../ui/Failure';
import { TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { useFields } from '../ui/useFields';
import { useApprove, useReject } from './useChangeRequests';

function RejectDialog({ request, onClose }: { request: ChangeRequest; onClose: () => void }) {
  const rejection = useReject(request);
  const [form, bind] = useFields({ reason: '' }, rejection.error);
  return (
    <FormDialog
      title={`Reject change request ${request.number}?`}
      description="Nothing is saved. Its author can ask again."
      action="Reject"
      dangerous
      disabled={rejection.isPending}
      onSubmit={() => rejection.mutate(form.reason.trim() || undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <TextField label="Reason" help="For its author, and the timeline." {...bind('reason')} />
      <Failure error={rejection.error} shownBeside={['reason']} />
    </FormDialog>
  );
}

/** What the user may do about a request, or why they cannot. */
export function Decision({ review: { request, changes, whyNotApprovable } }: { review: ChangeReview }) {
  const approval = useApprove(request);
  const mayWritePolicy = useMayWritePolicy();
  const mayDecide = changes
    .flatMap(({ before, after }) => [before, after])
    .every((policy) => !policy || policy.service !== undefined || mayWritePolicy(policy));
  return (
    <>
      {whyNotApprovable && (
        <p className="callout neutral">
          {whyNotApprovable} {request.reason && `“${request.reason}”`}
        </p>
      )}
      <Failure error={approval.error} />
      {request.status === 'pending' && mayDecide && (
        <div className="row">
          <Button
            kind="primary"
            disabled={!!whyNotApprovable || approval.isPending}
            onClick={() => approval.mutate(undefined)}
          >
            Approve
          </Button>
          <DialogButton dialog={(close) => <RejectDialog request={request} onClose={close} />}>Reject</DialogButton>
        </div>
      )}
    </>
  );
}
