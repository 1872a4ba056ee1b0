import type { SubmitEvent } from 'react';
import type { MeshExportRequest } from '../api/types';
import { useNames } from '../circuit/useMatch';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { SelectField, TextField } from '../ui/fields';
import { useKeptFields } from '../ui/useFields';

const FORMATS = [
  { value: 'istio', label: 'Istio' },
  { value: 'envoy-gateway', label: 'Envoy Gateway' },
];

const CALLERS = [
  { value: 'alone', label: 'No agent: export everything' },
  { value: 'beside', label: 'An agent: only eject hosts' },
];

const EMPTY = { format: 'istio', hostsFile: '', callers: 'alone', service: '', serviceLabel: '' };

interface Props {
  busy: boolean;
  error: Error | null;
  onEdit: () => void;
  onSubmit: (request: MeshExportRequest) => void;
}

export function MeshExportForm({ busy, error, onEdit, onSubmit }: Props) {
  const [values, bind] = useKeptFields('mesh-export', EMPTY, error, onEdit);
  const services = useNames('services', values.service);
  const istio = values.format === 'istio';
  const service = values.service.trim() || undefined;
  const usesLabel = istio && !service;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSubmit({
      format: istio ? 'istio' : 'envoy-gateway',
      hostsFile: values.hostsFile,
      besideAgents: values.callers === 'beside',
      service,
      serviceLabel: (usesLabel && values.serviceLabel.trim()) || undefined,
    });
  }

  const example = istio ? 'payments: payments.shop.svc.cluster.local' : 'payments: { route: shop/payments }';
  return (
    <form className="card padded stack" onSubmit={submit}>
      <div className="import-options">
        <SelectField label="Mesh" choices={FORMATS} {...bind('format')} />
        <SelectField label="The callers run" choices={CALLERS} {...bind('callers')} />
        <TextField label="Service" placeholder="Every service" suggestions={services} {...bind('service')} />
        {usesLabel && (
          <TextField label="Pod label with the service's name" placeholder="app" {...bind('serviceLabel')} />
        )}
      </div>
      <div className="pasted">
        <TextField
          label={istio ? 'Hosts' : 'Routes'}
          multiline
          help={
            <>
              One dependency a line, as in <code>{example}</code>. The report names those that are missing.
            </>
          }
          {...bind('hostsFile')}
        />
      </div>
      <Failure error={error} shownBeside={['hostsFile', 'service', 'serviceLabel']} />
      <div className="row">
        <Button kind="primary" type="submit" disabled={busy}>
          Export
        </Button>
      </div>
    </form>
  );
}
