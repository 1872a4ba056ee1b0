import type { Trend } from '../api/types';
import { NO_FIGURE, rate } from '../ui/format';

const WIDTH = 100;
const HEIGHT = 24;

/** The steps from the first up to, but not including, the end. */
interface Run {
  first: number;
  end: number;
}

function runsOf(flags: boolean[]): Run[] {
  return flags.flatMap((flag, first) =>
    flag && !flags[first - 1] ? [{ first, end: [...flags, false].indexOf(false, first) }] : [],
  );
}

function pointsOf(values: number[], top: number): string[] {
  return values.map(
    (value, index) => `${(index * WIDTH) / (values.length - 1)},${HEIGHT - (value / top) * (HEIGHT - 3)}`,
  );
}

function Area({ values, top, tone }: { values: number[]; top: number; tone: string }) {
  return <polygon className={tone} points={`0,${HEIGHT} ${pointsOf(values, top).join(' ')} ${WIDTH},${HEIGHT}`} />;
}

/** Calls as a line, and under it those that failed or were rejected. Missing time is shaded, and is never a zero. */
export function Sparkline({ trend }: { trend: Trend | undefined }) {
  const top = Math.max(...(trend?.calls ?? []));
  if (!trend || top <= 0) {
    return <span className="muted">{NO_FIGURE}</span>;
  }
  const bad = trend.failures.map((failures, index) => failures + (trend.rejections[index] ?? 0));
  const label = `Up to ${rate(top)} calls a second in five minutes, and up to ${rate(Math.max(...bad))} failed or rejected`;
  const gaps = runsOf(trend.missing);
  const known = runsOf(trend.calls.map((calls, index) => calls > 0 || !trend.missing[index]));
  const line = pointsOf(trend.calls, top);
  const step = WIDTH / (trend.calls.length - 1);
  return (
    <svg className="sparkline" role="img" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
      <title>{gaps.length > 0 ? `${label}. Some calls are missing where it is shaded` : label}</title>
      {gaps.map(({ first, end }) => (
        <rect key={first} className="missing" x={(first - 0.5) * step} width={(end - first) * step} height={HEIGHT} />
      ))}
      <Area values={trend.calls} top={top} tone="calls" />
      <Area values={bad} top={top} tone="rejections" />
      <Area values={trend.failures} top={top} tone="failures" />
      {known.map(({ first, end }) => (
        <polyline key={first} points={line.slice(first, end).join(' ')} />
      ))}
    </svg>
  );
}
