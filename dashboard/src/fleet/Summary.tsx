import type { Overview } from '../api/types';
import { SHOWN_STATES } from '../circuit/conditions';
import { percent, rate, whole } from '../ui/format';
import { Stat } from '../ui/Stat';

export function Summary({ overview }: { overview: Overview }) {
  const { circuits, failing, callsPerSecond, failedPercent, rejectedPercent } = overview;
  const amounts = { ...circuits, failing, closed: circuits.closed - failing };
  return (
    <section className="card stats" aria-label="Summary">
      {SHOWN_STATES.map(({ state, word, tone, counter }) => (
        <Stat
          key={state}
          label={word}
          value={whole(amounts[counter])}
          tone={amounts[counter] > 0 && tone}
          to={`/?state=${state}`}
        />
      ))}
      <Stat label="Calls a second" value={rate(callsPerSecond)} />
      <Stat label="Failed" value={failedPercent === undefined ? undefined : percent(failedPercent)} />
      <Stat label="Rejected" value={rejectedPercent === undefined ? undefined : percent(rejectedPercent)} />
    </section>
  );
}
