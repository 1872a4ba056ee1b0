import { Link } from 'react-router';
import { useMayOperate } from '../access/useSession';
import type { Rollout, SavedPolicy } from '../api/types';
import { WaitingChanges } from '../approval/WaitingChanges';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { CanarySplit } from '../tuning/CandidateNotices';
import { RunningCandidates } from '../tuning/RunningCandidates';
import { SavedAdvice } from '../tuning/SavedAdvice';
import { useCandidateOf } from '../tuning/useCandidates';
import { NO_FIGURE } from '../ui/format';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { SearchBox } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { DeletedPolicies } from './DeletedPolicies';
import { Ownership } from './Ownership';
import { PolicyLink } from './PolicyLink';
import { SECTIONS } from './schema';
import { summarize } from './summaries';
import { Unprotected } from './Unprotected';
import { usePolicies } from './usePolicies';

const COLUMNS = ['Policy', 'Matches', ...SECTIONS.map((section) => section.label), 'Rollout'];
const NO_POLICY = 'There is no policy yet, so calls pass through and are only counted.';

function PolicyRow({ policy, rollout }: { policy: SavedPolicy; rollout: Rollout | undefined }) {
  const candidate = useCandidateOf(policy.name);
  return (
    <tr>
      <th scope="row" className="described">
        <span className="name">
          <PolicyLink name={policy.name} />
        </span>
        <p className="detail">
          {policy.description} <Ownership of={policy} />
        </p>
      </th>
      <td>
        <span className="name">{policy.endpoint}</span>
        <p className="detail">{policy.service ? `Only ${policy.service}` : 'All services'}</p>
      </td>
      {SECTIONS.map((section) => (
        <td key={section.name}>{summarize(policy, section) ?? <span className="muted">{NO_FIGURE}</span>}</td>
      ))}
      <td>
        {candidate?.mode === 'canary' ? (
          <CanarySplit canary={candidate} live={policy} />
        ) : (
          <Applied rollout={rollout} />
        )}
        <p className="detail">
          v{policy.version} by {policy.updatedBy}, <RelativeTime at={policy.updatedAt} />
        </p>
      </td>
    </tr>
  );
}

export function PoliciesPage() {
  const mayOperate = useMayOperate();
  const [{ search, cursor }, set] = useParameters('search');
  const query = usePolicies(search, cursor);
  const rollouts = useRollouts(query.data?.items.map((policy) => policy.revision) ?? []);
  return (
    <>
      <PageHeader title="Policies" summary="Each section comes whole from the most specific policy that sets it.">
        <Link className="button" to="/mesh-export">
          Export to a mesh
        </Link>
        {mayOperate && (
          <>
            <Link className="button" to="/import">
              Import
            </Link>
            <Link className="button primary" to="/new-policy">
              New policy
            </Link>
          </>
        )}
      </PageHeader>
      <WaitingChanges />
      <RunningCandidates />
      <Unprotected />
      <div className="toolbar">
        <SearchBox
          label="Search names, endpoints and services"
          value={search}
          onChange={(text) => set({ search: text })}
        />
      </div>
      <Loaded query={query}>
        {(page) => (
          <>
            <Table label="Policies" columns={COLUMNS} empty={search ? 'No policy matches the search.' : NO_POLICY}>
              {page.items.map((policy) => (
                <PolicyRow key={policy.name} policy={policy} rollout={rollouts.get(policy.revision)} />
              ))}
            </Table>
            <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
          </>
        )}
      </Loaded>
      <SavedAdvice />
      <DeletedPolicies search={search} />
    </>
  );
}
