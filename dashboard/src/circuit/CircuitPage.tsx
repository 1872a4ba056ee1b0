import { Link } from 'react-router';
import { useMayOverride } from '../access/useSession';
import type { Circuit } from '../api/types';
import { DrillsPanel } from '../drill/DrillsPanel';
import { LiveBadge } from '../live/LiveBadge';
import { OrderDialog } from '../override/OrderDialog';
import { Ownership } from '../policy/Ownership';
import { TrafficCharts } from '../traffic/TrafficCharts';
import { DialogButton } from '../ui/dialogs';
import { count, latency, percent, rate, whole } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Stat } from '../ui/Stat';
import { pathWith, useParameters } from '../ui/useParameters';
import { BreakersPanel } from './BreakersPanel';
import { CircuitMenu } from './CircuitMenu';
import { instanceTotal, lookOf, sharesOf } from './conditions';
import { Diagnosis } from './Diagnosis';
import { EffectivePolicyPanel } from './EffectivePolicyPanel';
import { ChangesPanel, TripsPanel } from './EventPanels';
import { circuitKey, type CircuitName } from './names';
import { useCircuits } from './useCircuits';

function Figures({ circuit }: { circuit: Circuit }) {
  const { traffic } = circuit;
  const { failed, rejected } = sharesOf(circuit);
  return (
    <section className="card stats" aria-label="The last 30 seconds">
      <Stat label="Calls a second" value={traffic && rate(traffic.callsPerSecond)} />
      <Stat label="Failed" value={failed === undefined ? undefined : percent(failed)} tone={!!failed && 'bad'} />
      <Stat
        label="Rejected"
        value={rejected === undefined ? undefined : percent(rejected)}
        tone={!!rejected && 'warning'}
      />
      <Stat label="Median" value={traffic?.latency && latency(traffic.latency.p50Millis)} />
      <Stat label="p99" value={traffic?.latency && latency(traffic.latency.p99Millis)} />
      <Stat label="Most at once" value={traffic && whole(traffic.peakConcurrency)} />
    </section>
  );
}

function Details({ name }: { name: CircuitName }) {
  const query = useCircuits(name);
  const circuit = query.data?.items[0];
  const mayOverride = useMayOverride();
  const summary = (
    <>
      Called by <Link to={pathWith('/', { service: name.service })}>{name.service}</Link>
      {circuit && (
        <>
          , on {count(instanceTotal(circuit.instances), 'instance')}.{' '}
          <Link to={pathWith('/', { dependency: circuit.dependency })}>All calls to {circuit.dependency}</Link>
          {(circuit.owner ?? circuit.runbook) && '. '}
          <Ownership of={circuit} />
        </>
      )}
    </>
  );

  return (
    <>
      <PageHeader title={name.endpoint} badge={circuit && <LiveBadge {...lookOf(circuit)} />} summary={summary}>
        {circuit && mayOverride(name) && (
          <>
            <DialogButton dialog={(close) => <OrderDialog start={{ action: 'force-open', ...name }} onClose={close} />}>
              Force open
            </DialogButton>
            <CircuitMenu circuit={circuit} />
          </>
        )}
      </PageHeader>
      <Loaded query={query}>
        {() =>
          circuit ? (
            <>
              <Diagnosis circuit={circuit} />
              <Figures circuit={circuit} />
            </>
          ) : (
            <p className="callout warning">No running instance has made this call. What follows is its history.</p>
          )
        }
      </Loaded>
      <DrillsPanel circuit={name} />
      <TrafficCharts circuit={name} />
      <div className="halves">
        <BreakersPanel circuit={name} />
        <EffectivePolicyPanel circuit={name} />
      </div>
      <div className="halves">
        <TripsPanel circuit={name} />
        <ChangesPanel circuit={name} />
      </div>
    </>
  );
}

export function CircuitPage() {
  const [{ service, endpoint }] = useParameters('service', 'endpoint');
  if (!service || !endpoint) {
    return <PageHeader title="No such circuit" summary="The address must name a service and an endpoint." />;
  }
  return <Details key={circuitKey({ service, endpoint })} name={{ service, endpoint }} />;
}
