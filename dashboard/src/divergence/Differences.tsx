import type { Divergence, HeldOverride, Policy } from '../api/types';
import { Expiry } from '../override/Expiry';
import { describeOrder, describeScope } from '../override/wording';
import { DifferenceList } from '../policy/DifferenceList';
import { SECTIONS } from '../policy/schema';
import { summarize } from '../policy/summaries';
import { Table } from '../ui/Table';

const ABSENT = <span className="muted">Absent</span>;

function PolicySide({ policy }: { policy: Policy | undefined }) {
  if (!policy) {
    return ABSENT;
  }
  return (
    <>
      {describeScope(policy)}
      {SECTIONS.filter((section) => summarize(policy, section)).map((section) => (
        <p key={section.name} className="detail">
          {section.label}: {summarize(policy, section)}
        </p>
      ))}
    </>
  );
}

function OverrideSide({ override }: { override: HeldOverride | undefined }) {
  if (!override) {
    return ABSENT;
  }
  return (
    <>
      {describeOrder(override)}, <Expiry override={override} />
    </>
  );
}

export function Differences({ divergence: { policies, overrides, notAccepted } }: { divergence: Divergence }) {
  const leftOut =
    notAccepted.length > 0 ? `, apart from what ${notAccepted.join(', ')} may hold for the whole fleet` : '';
  return (
    <>
      <h2>Policies that differ</h2>
      <Table
        label="Policies that differ"
        columns={['Policy', 'In the database', 'Held by agents', 'Database → agents', 'According to']}
        empty={`No policy differs${leftOut}.`}
      >
        {policies.map(({ name, agents, database, accordingTo }) => (
          <tr key={name}>
            <th scope="row" className="name">
              {name}
            </th>
            <td>
              <PolicySide policy={database} />
            </td>
            <td>
              <PolicySide policy={agents} />
            </td>
            <td>
              {agents && database ? (
                <DifferenceList before={database} after={agents} />
              ) : (
                `Only ${agents ? 'agents have' : 'the database has'} it`
              )}
            </td>
            <td>{accordingTo}</td>
          </tr>
        ))}
      </Table>
      <h2>Overrides that differ</h2>
      <Table
        label="Overrides that differ"
        columns={['In the database', 'Held by agents', 'According to']}
        empty={`No override differs${leftOut}.`}
      >
        {overrides.map(({ id, agents, database, accordingTo }) => (
          <tr key={id}>
            <td>
              <OverrideSide override={database} />
            </td>
            <td>
              <OverrideSide override={agents} />
            </td>
            <td>{accordingTo}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}
