import { useMutation } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { MeshExport, MeshExportRequest, MeshFinding } from '../api/types';
import { Answer } from '../ui/Answer';
import { PageHeader } from '../ui/PageHeader';
import { Report } from '../ui/Report';
import { MeshExportForm } from './MeshExportForm';
import { MeshResources } from './MeshResources';

const SUMMARY = 'The saved policies as the resources of Istio or Envoy Gateway. Nothing is sent to a cluster.';
const MOST_NAMED = 20;

function names(all: string[]): string {
  const others = all.length - MOST_NAMED;
  return all.slice(0, MOST_NAMED).join(', ') + (others > 0 ? ` and ${others.toLocaleString('en')} more` : '');
}

function cells({ field, policies, reason }: MeshFinding) {
  return (
    <>
      <th scope="row" className="described">
        <code>{field}</code>
        <p className="detail">{names(policies)}</p>
      </th>
      <td>{reason}</td>
    </>
  );
}

function Result({ result, format }: { result: MeshExport; format: MeshExportRequest['format'] }) {
  const { unmapped, notes, findings } = result;
  return (
    <>
      {unmapped.length > 0 && (
        <p className="callout warning">
          These dependencies have no {format === 'istio' ? 'host' : 'route'}, so their policies are left out:{' '}
          {names(unmapped)}.
        </p>
      )}
      <MeshResources result={result} format={format} />
      <Report notes={notes} findings={findings} columns={['Field', 'Reason']} cells={cells} command="fusebox export" />
    </>
  );
}

export function MeshExportPage() {
  const exported = useMutation({
    mutationFn: (body: MeshExportRequest) => bodyOf(api.POST('/api/v1/mesh-exports', { body })),
  });
  return (
    <>
      <PageHeader title="Export to a mesh" summary={SUMMARY} />
      <div className="stack">
        <MeshExportForm
          busy={exported.isPending}
          error={exported.error}
          onEdit={exported.reset}
          onSubmit={exported.mutate}
        />
        <Answer announcement={exported.isSuccess ? 'The export is ready.' : undefined}>
          {exported.isSuccess && <Result result={exported.data} format={exported.variables.format} />}
        </Answer>
      </div>
    </>
  );
}
