import type { AgentStatus } from '../api/types';
import { whole } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { Stat } from '../ui/Stat';
import { type Column, Table } from '../ui/Table';
import { Picker, SearchBox } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { ConnectAnAgent } from './ConnectAnAgent';
import { InstanceRow, STATUS_LOOKS } from './InstanceRow';
import { useAgents } from './useAgents';
import { useFleet } from './useFleet';

const COLUMNS: Column[] = [
  'Status',
  'Instance',
  'Service',
  { heading: 'Revision', kind: 'number' },
  'Last contact',
  'Started',
  'Agent',
  'Labels',
];

const PAGE_SIZE = 100;
const STATUSES = [
  { value: '', label: 'Any status' },
  ...Object.entries(STATUS_LOOKS).map(([value, { word }]) => ({ value, label: word })),
];

function Counts() {
  const counts = useFleet().data?.instances;
  const figures = [
    ['diverged', counts?.diverged],
    ['refused', counts?.refused],
    ['unreachable', counts?.unreachable],
    ['pending', counts?.pending],
    ['partial', counts?.partial],
    ['in-sync', counts?.inSync],
  ] as const;
  return (
    <section className="card stats" aria-label="Summary">
      {figures.map(([status, amount]) => (
        <Stat
          key={status}
          label={STATUS_LOOKS[status].word}
          value={amount === undefined ? undefined : whole(amount)}
          tone={!!amount && STATUS_LOOKS[status].tone}
          to={`/instances?status=${status}`}
        />
      ))}
    </section>
  );
}

function Meanings() {
  return (
    <section className="card padded stack tight" aria-label="What each status means">
      <h2>What each status means</h2>
      {Object.values(STATUS_LOOKS).map(({ word, meaning }) => (
        <p key={word}>
          <strong>{word}:</strong> {meaning}
        </p>
      ))}
    </section>
  );
}

export function InstancesPage() {
  const [{ search, status, cursor }, set] = useParameters('search', 'status');
  const query = useAgents({ search, status: status as AgentStatus | undefined, cursor, limit: PAGE_SIZE });
  const nobody = query.data?.total === 0 && !query.isPlaceholderData && !search && !status;

  return (
    <>
      <PageHeader title="Instances" summary="Every process that holds an agent, those that need attention first." />
      {nobody ? (
        <ConnectAnAgent />
      ) : (
        <>
          <Counts />
          <div className="toolbar">
            <SearchBox
              label="Search names, versions and labels"
              value={search}
              onChange={(text) => set({ search: text })}
            />
            <Picker label="Status" choices={STATUSES} value={status} onChange={(chosen) => set({ status: chosen })} />
          </div>
          <Loaded query={query}>
            {(page) => (
              <>
                <Table label="Instances" columns={COLUMNS} empty="No instance matches the filters.">
                  {page.items.map((agent) => (
                    <InstanceRow key={agent.startId} agent={agent} />
                  ))}
                </Table>
                <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
              </>
            )}
          </Loaded>
          <Meanings />
        </>
      )}
    </>
  );
}
