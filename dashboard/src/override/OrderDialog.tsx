import { hasDependency, type Limits } from '../access/limits';
import { useSession } from '../access/useSession';
import { dependencyPattern } from '../circuit/names';
import { Reach } from '../circuit/Reach';
import { useNames, useScopeDoubts } from '../circuit/useMatch';
import { useAgents } from '../instance/useAgents';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { FormDialog } from '../ui/FormDialog';
import { useChallenge } from '../ui/useChallenge';
import { useFields } from '../ui/useFields';
import { Obstacles } from './Obstacles';
import { DelayField, shareDoubts, ShareField } from './ShareField';
import { useReset, useStartOverride } from './useOverrides';
import { ACTION_LABELS, delayText, isDrill, type Order, ORDERS, type Scope, SPANS, takesShare } from './wording';

const EFFECTS: Record<Order, string> = {
  'force-open': 'Calls are rejected at once, and get their fallback if they have one.',
  'force-close': 'The breaker rejects nothing, however many calls fail. Timeouts and bulkheads still apply.',
  'no-retries': 'Each call makes one attempt, which takes load off a dependency that is struggling.',
  'inject-failure':
    'A drill: calls fail without being made. Retries, breakers and fallbacks react, and nobody is paged.',
  'inject-delay':
    'A drill: calls wait before they are made. Timeouts, breakers and fallbacks react, and nobody is paged.',
  reset: 'Closes the breakers of the instances that are connected now, once, and empties their windows.',
};

const EXPIRIES = [...SPANS, { value: 'unlimited', label: 'Unlimited: until someone releases it' }];

const ACTIONS = ORDERS.map((value) => ({ value, label: ACTION_LABELS[value] }));

interface Props {
  /** What the form starts with. */
  start: Partial<Scope> & { action: Order; percent?: number; delayMillis?: number; reason?: string };
  onClose: () => void;
}

/** Starts any override, or a reset. */
export function OrderDialog({ start, onClose }: Props) {
  const starting = useStartOverride();
  const resetting = useReset();
  const challenge = useChallenge();
  const scopeDoubts = useScopeDoubts();
  const limits: Limits = useSession().data ?? {};
  const limitedTo = hasDependency(limits, start.endpoint) ? undefined : limits.services;
  const error = starting.error ?? resetting.error;
  const { endpoint = '', service = limitedTo?.[0] ?? '', instance = '', reason = '' } = start;
  const [form, bind] = useFields(
    {
      action: start.action,
      endpoint,
      service,
      instance,
      reason,
      ttl: isDrill(start.action) ? '5m' : '30m',
      delay: delayText(start.delayMillis),
      percent: start.percent?.toString() ?? '',
    },
    error,
    challenge.forget,
  );
  const action = form.action as Order;
  const scope = { endpoint: form.endpoint, service: form.service || undefined, instance: form.instance || undefined };
  const drill = isDrill(action);
  const ttl = drill && form.ttl === 'unlimited' ? '5m' : form.ttl;
  const delay = action === 'inject-delay' ? form.delay.trim() : undefined;
  const share = takesShare(action) ? form.percent : '';
  const percent = share === '' ? undefined : Number(share);
  const services = useNames('services', form.service);
  const wider = dependencyPattern(form.endpoint);
  const instances = useAgents({ service: scope.service, limit: 50 }, scope.service !== undefined).data?.items ?? [];

  function send() {
    starting.reset();
    resetting.reset();
    if (action === 'reset') {
      resetting.mutate({ ...scope, reason: form.reason.trim() || undefined }, { onSuccess: onClose });
    } else {
      starting.mutate({ action, ...scope, reason: form.reason, ttl, percent, delay }, { onSuccess: onClose });
    }
  }

  return (
    <FormDialog
      title={`${ACTION_LABELS[action]} ${form.endpoint}`}
      description={EFFECTS[action]}
      action={ACTION_LABELS[action]}
      dangerous
      disabled={challenge.checking || starting.isPending || resetting.isPending}
      onSubmit={() => challenge.unless(async () => [...(await scopeDoubts(scope)), ...shareDoubts(share)], send)}
      onClose={onClose}
    >
      <div className="with-offer">
        <TextField
          label="Endpoint"
          help="An exact name, or a prefix ending in *."
          placeholder="payments/*"
          required
          autoFocus={!endpoint}
          suggestions={useNames('endpoints', form.endpoint)}
          {...bind('endpoint')}
        />
        {wider !== form.endpoint && (
          <Button kind="small" onClick={() => bind('endpoint').onChange(wider)}>
            Use {wider}
          </Button>
        )}
      </div>
      <TextField
        label="Reason"
        placeholder="For whoever looks next"
        required={action !== 'reset'}
        autoFocus={!!endpoint}
        {...bind('reason')}
      />
      <div className="fields">
        <SelectField label="Action" choices={ACTIONS} {...bind('action')} />
        {action !== 'reset' && (
          <SelectField label="Expires after" choices={drill ? SPANS : EXPIRIES} {...bind('ttl')} value={ttl} />
        )}
        <TextField
          label="Service"
          placeholder={limitedTo ? undefined : 'All services'}
          required={!!limitedTo}
          suggestions={limitedTo ?? services}
          {...bind('service')}
        />
        <TextField
          label="Instance"
          placeholder="All instances"
          suggestions={[...new Set(instances.map((agent) => agent.instance))]}
          {...bind('instance')}
        />
      </div>
      {action === 'inject-delay' && <DelayField {...bind('delay')} />}
      {takesShare(action) && <ShareField drill={drill} {...bind('percent')} />}
      {challenge.notice || <Reach scope={scope} />}
      <Obstacles scope={scope} action={action} />
      <Failure error={error} shownBeside={Object.keys(form)} />
    </FormDialog>
  );
}
