import { some } from '../ui/format';
import { useFleetDecisions } from './useLimits';

/** The control plane names no more than these. */
const MOST_LISTED = 100;
const MOST_NAMED = 5;

/** The instances for which the fleet cannot decide everything, because too much has `scope: fleet`. */
export function LeftOutNotice() {
  const leftOut = useFleetDecisions({ polled: false }).data?.leftOut ?? [];
  if (leftOut.length === 0) {
    return null;
  }
  const names = leftOut.map(({ service, instance }) => `${instance} (${service})`);
  return (
    <p role="status" className="callout warning">
      <strong>Too many endpoints have scope: fleet.</strong> There are more than 1,000 in one agent, or more than 10,000
      in the control plane. So on these instances some breakers decide alone, and some limits use even shares:{' '}
      {some(names, names.length, MOST_NAMED)}
      {names.length >= MOST_LISTED && ', at least'}.
    </p>
  );
}
