import type { MeshExport } from '../api/types';
import { Button } from '../ui/Button';
import { Panel } from '../ui/Panel';

/** A browser is slow to lay out megabytes of text. */
const MOST_SHOWN = 100_000;

function download(name: string, text: string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function MeshResources({ result: { yaml, resources }, format }: { result: MeshExport; format: string }) {
  if (resources === 0) {
    return <p className="card empty">There is nothing to export. The report says why.</p>;
  }
  return (
    <Panel
      title={`Resources (${resources.toLocaleString('en')})`}
      aside={<Button onClick={() => download(`fusebox-${format}.yaml`, yaml)}>Download YAML</Button>}
    >
      <pre className="resources" role="group" aria-label="YAML" tabIndex={0}>
        {yaml.slice(0, MOST_SHOWN)}
      </pre>
      {yaml.length > MOST_SHOWN && <p className="muted">This is only the start. The download has all.</p>}
    </Panel>
  );
}
