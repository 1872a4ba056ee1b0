import { useState } from 'react';
import { complaintAbout } from '../api/ApiError';
import type { Circuit } from '../api/types';
import { Reach } from '../circuit/Reach';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { EndpointField } from './EndpointField';
import { useStartOverride } from './useOverrides';
import { ACTION_LABELS } from './wording';

export type Force = 'force-open' | 'force-close';

const EFFECTS: Record<Force, string> = {
  'force-open': 'Calls are rejected at once, and get their fallback if they have one.',
  'force-close': 'The breaker rejects nothing, however many calls fail. Timeouts and bulkheads still apply.',
};

const EXPIRIES = [
  { value: '5m', label: '5 minutes' },
  { value: '30m', label: '30 minutes' },
  { value: '1h', label: '1 hour' },
  { value: '4h', label: '4 hours' },
  { value: '24h', label: '24 hours' },
  { value: 'unlimited', label: 'Unlimited: until someone releases it' },
];

export function ForceDialog({ action, circuit, onClose }: { action: Force; circuit: Circuit; onClose: () => void }) {
  const start = useStartOverride();
  const [form, setForm] = useState({
    reason: '',
    endpoint: circuit.endpoint,
    service: circuit.service,
    ttl: '30m',
    percent: '',
  });
  const scope = { endpoint: form.endpoint, service: form.service || undefined };
  const callers = [
    { value: circuit.service, label: `Only ${circuit.service}` },
    { value: '', label: 'All services' },
  ];

  const bind = (name: keyof typeof form) => ({
    name,
    value: form[name],
    complaint: complaintAbout(name, start.error),
    onChange: (value: string) => setForm((before) => ({ ...before, [name]: value })),
  });

  function submit() {
    const percent = form.percent === '' ? undefined : Number(form.percent);
    start.mutate({ action, ...scope, reason: form.reason, ttl: form.ttl, percent }, { onSuccess: onClose });
  }

  return (
    <FormDialog
      title={`${ACTION_LABELS[action]} ${form.endpoint}`}
      description={EFFECTS[action]}
      action={ACTION_LABELS[action]}
      dangerous
      disabled={start.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField label="Reason" help="For whoever looks next." required {...bind('reason')} />
      <EndpointField exact={circuit.endpoint} {...bind('endpoint')} />
      <div className="fields">
        <SelectField label="Callers" choices={callers} {...bind('service')} />
        <SelectField label="Expires after" choices={EXPIRIES} {...bind('ttl')} />
      </div>
      {action === 'force-open' && (
        <TextField
          label="Share of calls to reject (%)"
          help="Less than all is for a drill or a stepwise return."
          type="number"
          step="any"
          placeholder="100"
          {...bind('percent')}
        />
      )}
      <Reach scope={scope} />
      <Failure error={start.error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}
