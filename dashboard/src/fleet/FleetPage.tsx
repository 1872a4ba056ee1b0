import { Link } from 'react-router';
import { useMayOperate } from '../access/useSession';
import type { Overview } from '../api/types';
import { WaitingChanges } from '../approval/WaitingChanges';
import { instanceTotal, SHOWN_STATES, stateFilter } from '../circuit/conditions';
import { useCircuits } from '../circuit/useCircuits';
import { ConnectAnAgent } from '../instance/ConnectAnAgent';
import { FleetNotices } from '../instance/FleetNotices';
import { LeftOutNotice } from '../limit/LeftOutNotice';
import { FailingTargets } from '../notification/FailingTargets';
import { OrderDialog } from '../override/OrderDialog';
import { DialogButton } from '../ui/dialogs';
import { some, whole } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { FilterChip, Picker, SearchBox, Segments } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { CircuitsTable, type Grouping } from './CircuitsTable';
import { FleetMap } from './FleetMap';
import { Incidents } from './Incidents';
import { Summary } from './Summary';
import { useOverview } from './useOverview';

const PAGE_SIZE = 50;
const MOST_NAMED = 6;
const STATES = [
  { value: '', label: 'Any state' },
  ...SHOWN_STATES.map(({ state, word }) => ({ value: state, label: word })),
];
const GROUPS = [
  { value: '', label: 'Worst first' },
  { value: 'service', label: 'By service' },
  { value: 'dependency', label: 'By dependency' },
];
const VIEWS = [
  { value: 'table', label: 'Table' },
  { value: 'map', label: 'Map' },
];

function useFilters() {
  return useParameters('search', 'state', 'group', 'service', 'dependency', 'view');
}

function Listing() {
  const [{ search, state, group, service, dependency, cursor }, set] = useFilters();
  const order = group as Grouping | undefined;
  const filters = { search, ...stateFilter(state), order, service, dependency, cursor };
  const query = useCircuits({ ...filters, trends: true, limit: PAGE_SIZE });
  return (
    <Loaded query={query}>
      {(page) => (
        <div className="stack" aria-busy={query.isPlaceholderData}>
          <CircuitsTable
            circuits={page.items}
            request={query.isPlaceholderData ? '' : JSON.stringify(filters)}
            group={order}
          />
          <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
        </div>
      )}
    </Loaded>
  );
}

function Circuits() {
  const [filters, set] = useFilters();
  const bind = (name: keyof typeof filters) => ({
    value: filters[name],
    onChange: (value: string) => set({ [name]: value }),
  });
  const map = filters.view === 'map';
  return (
    <>
      <div className="toolbar">
        <SearchBox label="Search endpoints and services" {...bind('search')} />
        {!map && (
          <>
            <Picker label="State" choices={STATES} {...bind('state')} />
            <Picker label="Order" choices={GROUPS} {...bind('group')} />
            <FilterChip label="Service" {...bind('service')} />
            <FilterChip label="Dependency" {...bind('dependency')} />
          </>
        )}
        <span className="grows" />
        <Segments label="View" choices={VIEWS} {...bind('view')} />
      </div>
      {map ? <FleetMap search={filters.search} /> : <Listing />}
    </>
  );
}

/** The cards below may not all fit on the screen, so this counts them. */
function Headline({ overview: { incidentCount, incidentDependencies } }: { overview: Overview }) {
  if (incidentCount < 2) {
    return <span className="aside">Rates and latency cover the last 30 seconds</span>;
  }
  return (
    <Link
      className="bad-text"
      to="/?group=dependency"
      title={some(incidentDependencies, incidentCount, incidentDependencies.length)}
    >
      <strong>{whole(incidentCount)} dependencies are in trouble:</strong>{' '}
      {some(incidentDependencies, incidentCount, MOST_NAMED)}
    </Link>
  );
}

export function FleetPage() {
  const query = useOverview();
  const mayOperate = useMayOperate();
  const empty = query.data && instanceTotal(query.data.circuits) === 0;
  return (
    <>
      <PageHeader title="Fleet" badge={query.data && !empty && <Headline overview={query.data} />}>
        {mayOperate && !empty && (
          <DialogButton dialog={(close) => <OrderDialog start={{ action: 'force-open' }} onClose={close} />}>
            Stop calls…
          </DialogButton>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(overview) =>
          empty ? (
            <ConnectAnAgent />
          ) : (
            <>
              <Incidents overview={overview} />
              <Summary overview={overview} />
            </>
          )
        }
      </Loaded>
      <FleetNotices />
      <LeftOutNotice />
      <FailingTargets />
      <WaitingChanges />
      {query.data && !empty && <Circuits />}
    </>
  );
}
