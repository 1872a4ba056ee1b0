import { Link } from 'react-router';
import { FleetPool } from '../history/FleetPool';
import { describeEvent, describeTrip } from '../history/sentences';
import { UndoButton } from '../history/UndoButton';
import { useLatestEvents } from '../history/useEvents';
import { useUtc } from '../ui/clock';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { Time } from '../ui/Time';
import { pathWith } from '../ui/useParameters';
import { Exceptions } from './Exceptions';
import type { CircuitName } from './names';

function WholeTimeline({ circuit }: { circuit: CircuitName }) {
  return <Link to={pathWith('/timeline', circuit)}>Whole timeline</Link>;
}

export function TripsPanel({ circuit }: { circuit: CircuitName }) {
  const query = useLatestEvents({ ...circuit, kind: 'trips', limit: 6 });
  return (
    <Panel title="Trips" aside={<WholeTimeline circuit={circuit} />}>
      <Loaded query={query}>
        {(trips) => (
          <Table label="Trips" columns={['Time', 'Instance', 'Evidence']} empty="It has not tripped.">
            {trips.map((trip) => (
              <tr key={trip.id}>
                <td>
                  <Time at={trip.time} />
                </td>
                <td>{trip.instance ?? <span className="unbroken">The fleet</span>}</td>
                <td className="prose">
                  {describeTrip(trip)}.
                  <Exceptions counts={trip.evidence?.exceptions} />
                  <FleetPool event={trip} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Panel>
  );
}

export function ChangesPanel({ circuit }: { circuit: CircuitName }) {
  const query = useLatestEvents({ ...circuit, kind: 'changes', covering: true, limit: 6 });
  useUtc();
  return (
    <Panel title="Changes that reached it" aside={<WholeTimeline circuit={circuit} />}>
      <Loaded query={query}>
        {(changes) => (
          <Table
            label="Changes"
            columns={['Time', 'Change', { heading: 'Actions', kind: 'actions' }]}
            empty="Nothing has changed."
          >
            {changes.map((change) => (
              <tr key={change.id}>
                <td>
                  <Time at={change.time} />
                </td>
                <td className="prose">{describeEvent(change)}.</td>
                <td className="actions">
                  <UndoButton event={change} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Panel>
  );
}
