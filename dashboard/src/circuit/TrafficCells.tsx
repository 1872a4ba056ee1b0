import type { Circuit } from '../api/types';
import { latency, NO_FIGURE, percent } from '../ui/format';

function Share({ value }: { value: number | undefined }) {
  return (
    <td className={value ? 'number bad-text' : 'number muted'}>{value === undefined ? NO_FIGURE : percent(value)}</td>
  );
}

function Latency({ millis }: { millis: number | undefined }) {
  return <td className="number">{millis === undefined ? NO_FIGURE : latency(millis)}</td>;
}

export function TrafficCells({ traffic }: Pick<Circuit, 'traffic'>) {
  return (
    <>
      <td className="number">{traffic?.callsPerSecond.toFixed(1) ?? NO_FIGURE}</td>
      <Share value={traffic?.failurePercent} />
      <Share value={traffic?.calls ? (100 * traffic.rejections) / traffic.calls : undefined} />
      <Latency millis={traffic?.latency?.p50Millis} />
      <Latency millis={traffic?.latency?.p99Millis} />
    </>
  );
}
