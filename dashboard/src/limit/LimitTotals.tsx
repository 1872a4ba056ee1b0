import type { FleetLimit } from '../api/types';
import { whole } from '../ui/format';
import { Stat } from '../ui/Stat';
import { UsageBar, UsageLegend } from './UsageBar';

export function LimitTotals({ limit: { calls, used, wanted, instances, silent } }: { limit: FleetLimit }) {
  return (
    <>
      <section className="card stats" aria-label="Totals">
        <Stat label="Limit" value={whole(calls)} />
        <Stat label="Used" value={whole(used)} />
        <Stat label="Wanted" value={whole(wanted)} tone={wanted > calls && 'warning'} />
        <Stat label="Instances" value={whole(instances)} />
        <Stat label="Not heard from" value={whole(silent)} tone={silent > 0 && 'warning'} />
      </section>
      <div className="card padded stack tight">
        <UsageBar used={used} allowed={calls} wanted={wanted} scale={Math.max(calls, wanted)} />
        <UsageLegend />
      </div>
    </>
  );
}
