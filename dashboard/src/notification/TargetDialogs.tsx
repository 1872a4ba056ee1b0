import { basePath } from '../api/basePath';
import type { Target } from '../api/types';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { SecretDialog } from '../ui/SecretDialog';
import { useFields } from '../ui/useFields';
import { useAddTarget, useRemoveTarget } from './useNotifications';

export const FORMAT_NAMES: Record<Target['format'], string> = { slack: 'Slack', json: 'Signed JSON' };

const FORMATS = Object.entries(FORMAT_NAMES).map(([value, label]) => ({ value, label }));

export function NewTargetDialog({ onClose }: { onClose: () => void }) {
  const adding = useAddTarget();
  const [form, bind] = useFields(
    { name: '', format: 'slack', url: '', dashboardUrl: location.origin + basePath },
    adding.error,
  );
  const format = form.format as Target['format'];
  if (adding.data && format === 'json') {
    return (
      <SecretDialog
        title={`Added target ${adding.data.target.name}`}
        description="Its messages are signed with this secret, as Standard Webhooks are. It is not shown again."
        secret={adding.data.secret}
        onClose={onClose}
      />
    );
  }

  function submit() {
    const request = {
      name: form.name.trim(),
      format,
      url: form.url.trim(),
      dashboardUrl: form.dashboardUrl.trim() || undefined,
    };
    adding.mutate(request, { onSuccess: () => format === 'slack' && onClose() });
  }

  return (
    <FormDialog
      title="New target"
      description="It is told when a circuit opens, keeps failing or recovers, and when an override starts, is about to end or ends."
      action="Add target"
      disabled={adding.isPending}
      onSubmit={submit}
      onClose={() => !adding.isPending && onClose()}
    >
      <div className="fields">
        <TextField label="Name" required {...bind('name')} />
        <SelectField label="Format" choices={FORMATS} {...bind('format')} />
      </div>
      <TextField
        label="Webhook address"
        help="Only its host is shown afterwards. Redirects are not followed."
        required
        {...bind('url')}
      />
      <TextField
        label="Dashboard address"
        help="For the link in each message. Leave it empty for none."
        {...bind('dashboardUrl')}
      />
      <Failure error={adding.error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}

export function RemoveTargetDialog({ target, onClose }: { target: Target; onClose: () => void }) {
  const removal = useRemoveTarget();
  return (
    <FormDialog
      title={`Remove target ${target.name}?`}
      description="It gets no more messages, and those that are waiting fail. Its past messages stay listed."
      action="Remove target"
      dangerous
      disabled={removal.isPending}
      onSubmit={() => removal.mutate(target, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Failure error={removal.error} />
    </FormDialog>
  );
}
