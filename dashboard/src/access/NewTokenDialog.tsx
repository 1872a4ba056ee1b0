import type { Role } from '../api/types';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { SecretDialog } from '../ui/SecretDialog';
import { useFields } from '../ui/useFields';
import { namesIn } from './limits';
import { UnknownServices } from './TokenRow';
import { useCreateToken } from './useTokens';

const ROLES: { value: Role; label: string }[] = [
  { value: 'viewer', label: 'Viewer: reads' },
  { value: 'operator', label: 'Operator: also changes policies and overrides' },
  { value: 'admin', label: 'Admin: also manages tokens and restores' },
  { value: 'agent', label: "Agent: only opens a service's stream" },
];

const EXPIRIES = [
  { value: 'unlimited', label: 'Never' },
  { value: '1d', label: '1 day' },
  { value: '7d', label: '7 days' },
  { value: '30d', label: '30 days' },
  { value: '90d', label: '90 days' },
  { value: '365d', label: '1 year' },
];

export function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const creation = useCreateToken();
  const [form, bind] = useFields(
    { name: '', role: 'viewer', services: '', dependencies: '', ttl: 'unlimited' },
    creation.error,
  );
  if (creation.data) {
    return (
      <SecretDialog
        title={`Made token ${creation.data.token.name}`}
        description="Copy its secret now. The server keeps only a hash, so it cannot be shown again."
        secret={creation.data.secret}
        onClose={onClose}
      >
        <UnknownServices token={creation.data.token} />
      </SecretDialog>
    );
  }
  const role = form.role as Role;
  const mayBeLimited = role === 'operator' || role === 'agent';

  function submit() {
    const services = mayBeLimited ? namesIn(form.services) : undefined;
    const dependencies = role === 'operator' ? namesIn(form.dependencies) : undefined;
    creation.mutate({ name: form.name.trim(), role, services, dependencies, ttl: form.ttl });
  }

  return (
    <FormDialog
      title="New token"
      description="Its secret is shown once, when it has been made."
      action="Make token"
      disabled={creation.isPending}
      onSubmit={submit}
      // It is being made, and its secret must still be shown.
      onClose={() => !creation.isPending && onClose()}
    >
      <TextField label="Name" help="Letters, digits, dots, dashes and underscores." required {...bind('name')} />
      <SelectField label="Role" choices={ROLES} {...bind('role')} />
      {mayBeLimited && (
        <TextField
          label="Services"
          help="The only ones that it may change or report for, with commas or on separate lines. Leave it empty for all."
          multiline
          {...bind('services')}
        />
      )}
      {role === 'operator' && (
        <TextField
          label="Dependencies"
          help="It may override any calls to these, and write their policies that name no service. With no services above, that is all it may do."
          multiline
          {...bind('dependencies')}
        />
      )}
      <SelectField label="Expires after" choices={EXPIRIES} {...bind('ttl')} />
      <Failure error={creation.error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}
