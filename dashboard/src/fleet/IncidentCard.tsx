import { Link } from 'react-router';
import { useMayOverride } from '../access/useSession';
import type { FleetLink, Incident } from '../api/types';
import { describeCaveat, describeExtent, lookOf } from '../circuit/conditions';
import { circuitKey, circuitPath, dependencyPattern } from '../circuit/names';
import { describeEvent } from '../history/sentences';
import { UndoButton } from '../history/UndoButton';
import { LiveBadge } from '../live/LiveBadge';
import { OrderDialog } from '../override/OrderDialog';
import { useOverrides } from '../override/useOverrides';
import { Ownership } from '../policy/Ownership';
import { DialogButton } from '../ui/dialogs';
import { count, sentenceCase, span, whole } from '../ui/format';
import { RelativeTime, Time } from '../ui/Time';
import { pathWith } from '../ui/useParameters';
import { FleetTrip, fleetTripOf } from './FleetTrip';

function Caller({ link }: { link: FleetLink }) {
  const { word, tone } = lookOf(link);
  return (
    <li>
      <Link
        className={`tag ${tone === 'good' ? '' : `${tone}-text`}`}
        to={pathWith('/', { service: link.service, dependency: link.dependency })}
      >
        {link.service}
        {tone !== 'good' && `: ${word.toLowerCase()}`}
      </Link>
    </li>
  );
}

/** What is broken, since when, who calls it, and what changed just before. */
export function IncidentCard({ incident }: { incident: Incident }) {
  const { dependency, since, circuits, circuitCount, callers, callerCount, stopped, changeBefore } = incident;
  const mayOverride = useMayOverride();
  const overrides = useOverrides().data ?? [];
  const [worst] = circuits;
  if (!worst) {
    return null;
  }
  const endpoint = dependencyPattern(worst.endpoint);
  const own = callers.find(({ service }) => mayOverride({ endpoint, service }))?.service;
  const only = mayOverride({ endpoint }) ? undefined : own;
  const look = lookOf(worst);
  const force = overrides.find(({ id }) => worst.overrideIdsInForce.includes(id));
  const began = since ?? force?.createdAt;
  const stop = { action: 'force-open', endpoint, service: only } as const;

  return (
    <article aria-label={dependency} className={`card incident flagged ${look.tone}`}>
      <div className="row">
        <h2 className="clipped">
          <Link to={pathWith('/', { dependency })}>{dependency}</Link>
        </h2>
        <LiveBadge {...look} />
        <span className="grows" />
        {own !== undefined && !stopped && (
          <DialogButton kind="small" dialog={(close) => <OrderDialog start={stop} onClose={close} />}>
            {only ? `Stop ${only}'s calls` : 'Stop all calls'}
          </DialogButton>
        )}
      </div>
      <p className="muted">
        {count(circuitCount, 'circuit')}
        {began && (
          <>
            , since <Time at={began} /> (<RelativeTime at={began} />)
          </>
        )}
        {(worst.owner ?? worst.runbook) && '. '}
        <Ownership of={worst} />
      </p>
      <ul className="plain">
        {circuits
          .toSorted((a, b) => circuitKey(a).localeCompare(circuitKey(b)))
          .map((circuit) => (
            <li key={circuitKey(circuit)} className="row">
              <Link className="clipped" to={circuitPath(circuit)}>
                {circuit.service} → {circuit.endpoint}
              </Link>
              <span className="muted unbroken">
                {sentenceCase(describeCaveat(circuit) ?? describeExtent(circuit))}
                {fleetTripOf(circuit) && ', by the fleet'}
              </span>
            </li>
          ))}
      </ul>
      <FleetTrip circuits={circuits} />
      <div className="row callers">
        <span className="muted unbroken">Called by</span>
        <ul className="chips">
          {callers.map((link) => (
            <Caller key={link.service} link={link} />
          ))}
        </ul>
        {callerCount > callers.length && (
          <Link className="unbroken" to={pathWith('/', { dependency })}>
            All {whole(callerCount)}
          </Link>
        )}
      </div>
      {since && changeBefore && (
        <div className="row before">
          <span className="clipped" title={describeEvent(changeBefore)}>
            <span className="muted">
              {span(Math.round((Date.parse(since) - Date.parse(changeBefore.time)) / 1000))} before:
            </span>{' '}
            {describeEvent(changeBefore)}
          </span>
          <UndoButton event={changeBefore} />
        </div>
      )}
    </article>
  );
}
