import { Fragment, useState } from 'react';
import { Link } from 'react-router';
import { useMayOverride } from '../access/useSession';
import type { Circuit } from '../api/types';
import { circuitKey } from '../circuit/names';
import { type Column, Table } from '../ui/Table';
import { pathWith } from '../ui/useParameters';
import { CircuitRow } from './CircuitRow';
import { keepPlaces } from './steadyOrder';

const COLUMNS: Column[] = [
  'State',
  'Endpoint',
  'Service',
  'Instances',
  'Last 5 minutes',
  { heading: 'Calls/s', kind: 'number' },
  { heading: 'Failed', kind: 'number' },
  { heading: 'Rejected', kind: 'number' },
  { heading: 'p50', kind: 'number' },
  { heading: 'p99', kind: 'number' },
  { heading: 'Actions', kind: 'actions' },
];

export type Grouping = 'service' | 'dependency';

interface Props {
  circuits: Circuit[];
  /** What they were asked for with. The order is held only while that stays the same. */
  request: string;
  group: Grouping | undefined;
}

function GroupRow({ group, name }: { group: Grouping; name: string }) {
  return (
    <tr className="group">
      <th scope="colgroup" colSpan={COLUMNS.length}>
        {group === 'service' ? 'Calls from' : 'Calls to'} <Link to={pathWith('/', { [group]: name })}>{name}</Link>
      </th>
    </tr>
  );
}

export function CircuitsTable({ circuits, request, group }: Props) {
  const [held, setHeld] = useState<{ request: string; circuits: Circuit[] }>();
  const mayOverride = useMayOverride();
  const rows = keepPlaces(held?.request === request ? held.circuits : [], circuits);
  const reordered = rows.some(({ circuit }, index) => circuit !== circuits[index]);

  return (
    <div
      className="holding"
      onPointerMove={() => held?.request !== request && setHeld({ request, circuits })}
      onPointerLeave={() => setHeld(undefined)}
    >
      {reordered && <p className="hold-notice">The order is held while you point at the table</p>}
      <Table label="Circuits" className="circuits" columns={COLUMNS} empty="No circuit matches the filters.">
        {rows.map((row, index) => (
          <Fragment key={circuitKey(row.circuit)}>
            {group && row.circuit[group] !== rows[index - 1]?.circuit[group] && (
              <GroupRow group={group} name={row.circuit[group]} />
            )}
            <CircuitRow {...row} withMenu={mayOverride(row.circuit)} />
          </Fragment>
        ))}
      </Table>
    </div>
  );
}
