import { useState } from 'react';
import type { Circuit, Override } from '../api/types';
import { type Force, ForceDialog } from '../override/ForceDialog';
import { ReleaseDialog } from '../override/ReleaseDialog';
import { type Column, Table } from '../ui/Table';
import { CircuitRow } from './CircuitRow';
import { circuitKey } from './useCircuits';

const COLUMNS: Column[] = [
  'State',
  'Endpoint',
  'Service',
  'Instances',
  { heading: 'Calls/s', kind: 'number' },
  { heading: 'Failed', kind: 'number' },
  { heading: 'Rejected', kind: 'number' },
  { heading: 'p50', kind: 'number' },
  { heading: 'p99', kind: 'number' },
  { heading: 'Actions', kind: 'actions' },
];

/** What the user saw when they clicked. A dialog keeps to it, however the table changes behind it. */
interface Intent {
  action: Force | 'release';
  circuit: Circuit;
  overrides: Override[];
}

/** Those in force first. */
function overridesOf(circuit: Circuit, byId: Map<string, Override>): Override[] {
  const ids = new Set([...circuit.overrideIdsInForce, ...circuit.overrideIds]);
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}

export function CircuitsTable({ circuits, overrides }: { circuits: Circuit[]; overrides: Override[] }) {
  const [intent, setIntent] = useState<Intent>();
  const close = () => setIntent(undefined);
  const byId = new Map(overrides.map((override) => [override.id, override]));
  return (
    <>
      <Table label="Circuits" columns={COLUMNS} empty="No circuit matches the filter.">
        {circuits.map((circuit) => {
          const row = { circuit, overrides: overridesOf(circuit, byId) };
          return <CircuitRow key={circuitKey(circuit)} {...row} onAct={(action) => setIntent({ action, ...row })} />;
        })}
      </Table>
      {intent?.action === 'release' ? (
        <ReleaseDialog overrides={intent.overrides} circuit={intent.circuit} onClose={close} />
      ) : (
        intent && <ForceDialog action={intent.action} circuit={intent.circuit} onClose={close} />
      )}
    </>
  );
}
