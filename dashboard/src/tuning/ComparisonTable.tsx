import type { Comparison, Side } from '../api/types';
import { count, latency, NO_FIGURE, percent, some, whole } from '../ui/format';
import { type Column, Table } from '../ui/Table';

const MOST_NAMED = 20;
const COLUMNS: Column[] = [
  'Version',
  ...['Instances', 'Calls', 'Failed', 'Rejected', 'Trips', 'p50', 'p99'].map((heading): Column => ({
    heading,
    kind: 'number',
  })),
];

function share(part: number, calls: number): string {
  return calls === 0 ? NO_FIGURE : `${whole(part)} (${percent((100 * part) / calls)})`;
}

function figuresOf({ instances, calls, failures, rejections, trips, latency: took }: Side): string[] {
  const times = took ? [took.p50Millis, took.p99Millis].map(latency) : [NO_FIGURE, NO_FIGURE];
  return [whole(instances), whole(calls), share(failures, calls), share(rejections, calls), whole(trips), ...times];
}

function RateLimitNote({ version, side }: { version: string; side: Side | undefined }) {
  if (!side || side.rejectedRateLimit + side.overRateLimit === 0) {
    return null;
  }
  return (
    <p className="muted">
      {side.rejectedRateLimit > 0
        ? `The ${version} version's rate limit rejected ${count(side.rejectedRateLimit, 'call')}.`
        : `The ${version} version's rate limit only observes. It would have rejected or delayed ${count(side.overRateLimit, 'attempt')}.`}
    </p>
  );
}

export function ComparisonTable({
  comparison: { live, canary, shadow, summary, canaryInstances },
}: {
  comparison: Comparison;
}) {
  const rows: Record<string, string[]> = {
    Live: figuresOf(live),
    ...(canary && { Canary: figuresOf(canary) }),
    ...(shadow && {
      Shadow: [
        whole(live.instances),
        whole(live.calls),
        NO_FIGURE,
        share(shadow.rejections, live.calls),
        whole(shadow.trips),
        NO_FIGURE,
        NO_FIGURE,
      ],
    }),
  };
  return (
    <>
      <p className="sentence">{summary}</p>
      <Table label="Comparison" columns={COLUMNS} empty="">
        {Object.entries(rows).map(([version, figures]) => (
          <tr key={version}>
            <th scope="row">{version}</th>
            {figures.map((figure, index) => (
              <td key={index} className="number">
                {figure}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <RateLimitNote version="live" side={live} />
      <RateLimitNote version="canary" side={canary} />
      {canary && canary.instances > 0 && (
        <p className="muted">The canary falls on {some(canaryInstances, canary.instances, MOST_NAMED)}.</p>
      )}
      {shadow && (
        <p className="muted">
          Of the calls that the shadow would have rejected, {whole(shadow.rejectedSuccesses)} ran and succeeded. It
          could not judge {count(shadow.unseen, 'call')} that only the live breaker rejected.
        </p>
      )}
    </>
  );
}
