import { FilterInput, useFilter } from '../ui/filter';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { type Column, Table } from '../ui/Table';
import { ConnectAnAgent } from './ConnectAnAgent';
import { InstanceRow, labelsOf, STATUS_LOOKS } from './InstanceRow';
import { useAgents } from './useAgents';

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

export function InstancesPage() {
  const query = useAgents();
  const filter = useFilter();
  return (
    <>
      <PageHeader title="Instances" summary="Every process that holds an agent, those that need attention first.">
        <FilterInput filter={filter} hint="Filter by name, status or label" />
      </PageHeader>
      <Loaded query={query}>
        {(agents) =>
          agents.length === 0 ? (
            <ConnectAnAgent />
          ) : (
            <Table label="Instances" columns={COLUMNS} empty="No instance matches the filter.">
              {agents
                .filter((agent) =>
                  filter.passes(agent.service, agent.instance, STATUS_LOOKS[agent.status].word, ...labelsOf(agent)),
                )
                .map((agent) => (
                  <InstanceRow key={agent.startId} agent={agent} />
                ))}
            </Table>
          )
        }
      </Loaded>
    </>
  );
}
