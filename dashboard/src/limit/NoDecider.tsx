import { useFleetDecisions } from './useLimits';

/** Goes with an empty list, which is also what a control plane gives between one decider and the next. */
export function NoDecider() {
  return (
    useFleetDecisions({ polled: true }).data?.deciding === false && (
      <p className="muted">
        No replica is deciding for the fleet. One starts when a connected instance has a section with{' '}
        <code>scope: fleet</code>. Until then, an instance that has had a share keeps to its fallback share.
      </p>
    )
  );
}
