import { namesIn } from '../access/limits';
import { basePath } from '../api/basePath';
import type { Target, TargetRequest } from '../api/types';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { SecretDialog } from '../ui/SecretDialog';
import { useFields } from '../ui/useFields';
import { ADDRESS_FIELDS, FORMAT_NAMES, pages, typeChoices } from './formats';
import { useAddTarget, useRemoveTarget } from './useNotifications';

const FORMATS = Object.entries(FORMAT_NAMES).map(([value, label]) => ({ value, label }));

export function NewTargetDialog({ onClose }: { onClose: () => void }) {
  const adding = useAddTarget();
  const [form, bind] = useFields(
    {
      name: '',
      format: 'slack',
      url: '',
      routingKey: '',
      authorization: '',
      services: '',
      dependencies: '',
      types: '',
      dashboardUrl: location.origin + basePath,
    },
    adding.error,
  );
  const format = form.format as Target['format'];
  const choices = typeChoices(format);
  // One that was chosen for another format does not carry over.
  const types = choices.find(({ value }) => value === form.types)?.value ?? '';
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
      url: form.url.trim() || undefined,
      routingKey: format === 'pagerduty' ? form.routingKey : undefined,
      authorization: (format === 'alertmanager' && form.authorization.trim()) || undefined,
      services: namesIn(form.services),
      dependencies: namesIn(form.dependencies),
      types: namesIn(types) as TargetRequest['types'],
      dashboardUrl: form.dashboardUrl.trim() || undefined,
    };
    adding.mutate(request, { onSuccess: () => format !== 'json' && onClose() });
  }

  return (
    <FormDialog
      title="New target"
      description="Slack and JSON get messages about circuits and overrides. PagerDuty and Alertmanager get one incident for each dependency in trouble."
      action="Add target"
      disabled={adding.isPending}
      onSubmit={submit}
      onClose={() => !adding.isPending && onClose()}
    >
      <div className="fields">
        <TextField label="Name" required {...bind('name')} />
        <SelectField label="Format" choices={FORMATS} {...bind('format')} />
      </div>
      {format === 'pagerduty' && (
        <TextField
          label="Integration key"
          help="Of an Events API v2 integration. It is not shown again."
          type="password"
          required
          {...bind('routingKey')}
        />
      )}
      <TextField {...ADDRESS_FIELDS[format]} {...bind('url')} />
      {format === 'alertmanager' && (
        <TextField
          label="Authorization header"
          help="If it needs one, such as Bearer TOKEN. It is not shown again."
          type="password"
          {...bind('authorization')}
        />
      )}
      <div className="fields">
        <TextField label="Calls by these services" help="With commas." {...bind('services')} />
        <TextField
          label="Calls to these dependencies"
          help="Leave both empty for all calls."
          {...bind('dependencies')}
        />
      </div>
      <SelectField label={pages(format) ? 'Page when' : 'Send'} choices={choices} {...bind('types')} value={types} />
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
      description={`It gets no more messages, and those that are waiting fail. Its past messages stay listed.${pages(target.format) ? ' Its open incidents are not resolved.' : ''}`}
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
