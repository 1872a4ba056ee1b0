import { useMemo } from 'react';
import type { TimelineEvent, TrafficOverTime } from '../api/types';
import type { CircuitName } from '../circuit/names';
import { useEffectivePolicy, useTraffic } from '../circuit/useCircuits';
import { describeEvent, isEdit } from '../history/sentences';
import { useLatestEvents } from '../history/useEvents';
import { clockTime, useUtc } from '../ui/clock';
import { count, latency, rate } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { Segments } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { Chart, type Mark, MARK_SIGNS } from './Chart';
import { describeGap } from './gaps';
import type { Figure, Line } from './plot';
import { fleetCeiling, rateLimitFigure, showsRateLimit } from './rateLimitFigure';

const RANGES = ['5m', '15m', '1h', '6h', '24h', '7d'].map((range) => ({ value: range, label: range }));
const MOST_MARKS = 60;
const MOST_GAPS_IN_WORDS = 3;

export const OUTCOMES: Figure = {
  title: 'Outcomes',
  unit: 'calls a second',
  format: rate,
  stacked: true,
  lines: [
    { label: 'Failed', colour: 'plot-red', of: (point) => point.failures },
    {
      label: 'Rejected',
      colour: 'plot-amber',
      of: (point) => point.rejectedOpen + point.rejectedBulkhead + point.rejectedTimeout,
    },
    { label: 'Rate limited', colour: 'plot-pink', of: (point) => point.rejectedRateLimit },
    { label: 'Forced', colour: 'plot-purple', of: (point) => point.rejectedForced },
    { label: 'Ignored', colour: 'plot-grey', of: (point) => point.ignored },
    { label: 'Succeeded', colour: 'plot-green', of: (point) => point.successes },
  ],
};

const LATENCY: Figure = {
  title: 'Latency',
  unit: 'of all attempts',
  format: latency,
  lines: [
    { label: 'p50', colour: 'plot-blue', of: (point) => point.latency?.p50Millis },
    { label: 'p95', colour: 'plot-amber', dash: [8, 4], of: (point) => point.latency?.p95Millis },
    { label: 'p99', colour: 'plot-red', dash: [2, 3], of: (point) => point.latency?.p99Millis },
  ],
};

const RETRIES: Figure = {
  title: 'Retries',
  unit: 'a second',
  format: rate,
  lines: [
    { label: 'Retries', colour: 'plot-blue', of: (point) => point.retries },
    { label: 'Timeouts', colour: 'plot-red', dash: [2, 3], of: (point) => point.timeouts },
    { label: 'Fallbacks', colour: 'plot-purple', dash: [8, 4], of: (point) => point.fallbacks },
  ],
};

function bulkheadUse(limit: number | undefined): Figure {
  const peak: Line = { label: 'Busiest instance', colour: 'plot-blue', of: (point) => point.peakConcurrency };
  const ceiling: Line = { label: 'Limit now', colour: 'plot-grey', dash: [8, 4], of: () => limit };
  return { title: 'Bulkhead use', unit: 'calls at once', format: rate, lines: limit ? [peak, ceiling] : [peak] };
}

export function marksOf({ trips }: TrafficOverTime, changes: TimelineEvent[]): Mark[] {
  return [
    ...trips.map(({ time, count: times }): Mark => ({
      time,
      kind: 'trip',
      text: `${clockTime(time)}: ${count(times, 'trip')}`,
    })),
    ...changes.map((change): Mark => ({
      time: change.time,
      kind: isEdit(change) ? 'edit' : 'override',
      text: `${clockTime(change.time)}: ${describeEvent(change)}`,
    })),
  ];
}

export function TrafficCharts({ circuit }: { circuit: CircuitName }) {
  const [{ range = '15m' }, set] = useParameters('range');
  const query = useTraffic(circuit, range);
  const changes = useLatestEvents({ ...circuit, kind: 'changes', covering: true, limit: MOST_MARKS }).data ?? [];
  const sources = useEffectivePolicy(circuit).data;
  const policyWith = (section: string) => sources?.find(({ sections }) => sections.includes(section))?.policy;
  const bulkhead = policyWith('bulkhead')?.bulkhead;
  const limit = bulkhead?.enabled === false ? undefined : bulkhead?.maxConcurrent;
  const rateLimit = policyWith('rateLimit')?.rateLimit;
  const limited = showsRateLimit(rateLimit, query.data?.points ?? []);
  const ceiling = fleetCeiling(rateLimit);
  const figures = useMemo(
    () => [OUTCOMES, LATENCY, bulkheadUse(limit), RETRIES, ...(limited ? [rateLimitFigure(ceiling)] : [])],
    [limit, limited, ceiling],
  );
  useUtc();

  return (
    <>
      <div className="toolbar">
        <h2>Traffic</h2>
        <span className="aside grows">
          <span className="bad-text">{MARK_SIGNS.trip}</span> trip&emsp;
          <span className="accent-text">{MARK_SIGNS.edit}</span> policy edit&emsp;
          <span className="manual-text">{MARK_SIGNS.override}</span> override or reset
        </span>
        <Segments label="Range" choices={RANGES} value={range} onChange={(chosen) => set({ range: chosen })} />
      </div>
      <Loaded query={query}>
        {(history) => {
          const marks = marksOf(
            history,
            changes.filter(({ time }) => Date.parse(time) >= Date.parse(history.since)),
          );
          return (
            <>
              {history.gaps.slice(-MOST_GAPS_IN_WORDS).map((gap) => (
                <p key={gap.cause + gap.since} className="warning-text">
                  <span className="gap key" /> {describeGap(gap)}
                </p>
              ))}
              <div className="halves">
                {figures.map((figure) => (
                  <Chart key={figure.title} figure={figure} history={history} now={query.dataUpdatedAt} marks={marks} />
                ))}
              </div>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
