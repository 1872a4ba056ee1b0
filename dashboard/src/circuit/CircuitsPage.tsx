import { ConnectAnAgent } from '../instance/ConnectAnAgent';
import { FleetNotices } from '../instance/FleetNotices';
import { OverridesTable } from '../override/OverridesTable';
import { useOverrides } from '../override/useOverrides';
import { FilterInput, useFilter } from '../ui/filter';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { CircuitsTable } from './CircuitsTable';
import { CONDITION_LOOKS } from './conditions';
import { Summary } from './Summary';
import { useCircuits } from './useCircuits';

export function CircuitsPage() {
  const query = useCircuits();
  const overrides = useOverrides().data ?? [];
  const filter = useFilter();
  return (
    <>
      <PageHeader title="Circuits" summary="Worst first. Rates and latency cover the last 30 seconds.">
        <FilterInput filter={filter} hint="Filter by endpoint, service or state" />
      </PageHeader>
      <FleetNotices />
      <Loaded query={query}>
        {(circuits) =>
          circuits.length === 0 ? (
            <ConnectAnAgent />
          ) : (
            <>
              <Summary circuits={circuits} />
              <CircuitsTable
                circuits={circuits.filter(({ endpoint, service, state }) =>
                  filter.passes(endpoint, service, CONDITION_LOOKS[state].word),
                )}
                overrides={overrides}
              />
            </>
          )
        }
      </Loaded>
      {overrides.length > 0 && (
        <section className="stack">
          <h2>Active overrides</h2>
          <OverridesTable overrides={overrides} />
        </section>
      )}
    </>
  );
}
