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
import { ADAPTIVE_BULKHEAD, BASELINE, describeLimitChange, fixedBulkhead } from './adaptiveLimit';
import { Chart, type Mark, MARK_SIGNS } from './Chart';
import { describeGap } from './gaps';
import type { Figure } from './plot';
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

const LATENCY_AND_BASELINE: Figure = { ...LATENCY, lines: [...LATENCY.lines, BASELINE] };

const HEDGES: Figure = {
  title: 'Hedges',
  unit: 'a second',
  format: rate,
  lines: [
    { label: 'Sent', colour: 'plot-blue', of: (point) => point.hedges },
    { label: 'Won', colour: 'plot-green', dash: [2, 3], of: (point) => point.hedgeWins },
  ],
};

const DRILLS: Figure = {
  title: 'Caused by drills',
  unit: 'calls a second',
  format: rate,
  lines: [
    { label: 'Failed', colour: 'plot-red', of: (point) => point.drillFailures },
    { label: 'Rejected', colour: 'plot-amber', dash: [2, 3], of: (point) => point.drillRejections },
  ],
};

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
  const points = query.data?.points ?? [];
  const limited = showsRateLimit(rateLimit, points);
  const adaptive = points.some((point) => point.lowestLimit !== undefined);
  const hedged = points.some((point) => point.hedges > 0);
  const drilled = points.some((point) => point.drillFailures + point.drillRejections > 0);
  const ceiling = fleetCeiling(rateLimit);
  const fixed = useMemo(() => fixedBulkhead(limit), [limit]);
  const rateLimited = useMemo(() => rateLimitFigure(ceiling), [ceiling]);
  const figures = [
    ...(adaptive ? [ADAPTIVE_BULKHEAD, LATENCY_AND_BASELINE, OUTCOMES] : [OUTCOMES, LATENCY, fixed]),
    RETRIES,
    ...(limited ? [rateLimited] : []),
    ...(hedged ? [HEDGES] : []),
    ...(drilled ? [DRILLS] : []),
  ];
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
              {history.lastLimitChange && (
                <p role="note" aria-label="Why the limit last moved">
                  At {clockTime(history.lastLimitChange.time)} {describeLimitChange(history.lastLimitChange)}.
                </p>
              )}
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
