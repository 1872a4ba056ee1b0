import { Link } from 'react-router';
import { useMayActFor, useMayWritePolicy } from '../access/useSession';
import type { PolicySource } from '../api/types';
import { fleetLimitOf, limitPath } from '../limit/names';
import { describeScope } from '../override/wording';
import { editsBetween, sectionEdits } from '../policy/edits';
import { newPolicyPath, PolicyLink, policyPath } from '../policy/PolicyLink';
import { SECTIONS, type SectionSpec } from '../policy/schema';
import { summarize } from '../policy/summaries';
import type { DraftState } from '../policy/useDraft';
import { Loaded } from '../ui/Loaded';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { decoratorOf, lacksDecorator, ownNumbers } from './decorators';
import type { CircuitName } from './names';
import { useEffectivePolicy } from './useCircuits';

interface RowProps {
  circuit: CircuitName;
  section: SectionSpec;
  sources: PolicySource[];
}

function ownPolicy(sources: PolicySource[], { service, endpoint }: CircuitName): PolicySource | undefined {
  return sources.find(
    ({ policy, version }) => version > 0 && policy.service === service && policy.endpoint === endpoint,
  );
}

/** The same match and this service is the narrowest policy that wins. If there is one already, the section goes there. */
function OwnCopy({ circuit: { service, endpoint }, section, sources, from }: RowProps & { from?: PolicySource }) {
  const match = { service, endpoint: from?.policy.endpoint ?? endpoint };
  const own = ownPolicy(sources, match);
  const edits = from ? sectionEdits(from.policy, section) : { [section.name]: 'on' };
  const state: DraftState = { edits };
  return (
    <Link
      className="button small"
      to={`${own ? policyPath(own.policy.name) : newPolicyPath(match)}#${section.name}`}
      state={state}
    >
      {from ? `Change for ${service}` : 'Add'} <span className="unseen">{section.label.toLowerCase()}</span>
    </Link>
  );
}

function Row(props: RowProps) {
  const { circuit, section, sources } = props;
  const mayActFor = useMayActFor();
  const mayWritePolicy = useMayWritePolicy();
  const from = sources.find((source) => source.sections.includes(section.name));
  const saved = from && from.version > 0 ? from.policy : undefined;
  const limit = from && section.name === 'rateLimit' ? fleetLimitOf(circuit, from) : undefined;
  const unapplied = lacksDecorator(sources, section);
  return (
    <tr>
      {' '}
      <th scope="row" className="name">
        {section.label}
      </th>
      <td>
        {from ? summarize(from.policy, section) : <span className="muted">None</span>}
        {from?.declared && <p className="detail">From the service’s own Resilience4j settings</p>}
        {from && !from.declared && (
          <p className="detail">
            From <PolicyLink name={from.policy.name} version={from.version} />, on {describeScope(from.policy)}
          </p>
        )}
        {unapplied && (
          <p className="detail">
            {from && <strong>Not applied. </strong>}
            The service has no Resilience4j {decoratorOf(section)} of this name.
          </p>
        )}
        {limit && (
          <p className="detail">
            <Link to={limitPath(limit)}>Each instance’s share</Link>
          </p>
        )}
      </td>
      <td className="actions">
        <div className="row end">
          {!saved?.service && !unapplied && mayActFor(circuit.service) && <OwnCopy {...props} from={from} />}
          {saved && mayWritePolicy(saved) && (
            <Link className="button small" to={`${policyPath(saved.name)}#${section.name}`}>
              Edit <span className="unseen">{section.label.toLowerCase()}</span>
            </Link>
          )}
        </div>
      </td>
    </tr>
  );
}

/** Opens a policy for this service with the numbers that it runs by itself, or adds them to the one that it has. */
function MakePolicy({ circuit, sources }: Omit<RowProps, 'section'>) {
  const mayActFor = useMayActFor();
  const numbers = ownNumbers(sources);
  if (!numbers || !mayActFor(circuit.service)) {
    return null;
  }
  const own = ownPolicy(sources, circuit);
  const state: DraftState = { edits: editsBetween({}, numbers) };
  return (
    <Link className="button small" to={own ? policyPath(own.policy.name) : newPolicyPath(circuit)} state={state}>
      Make these numbers a policy
    </Link>
  );
}

export function EffectivePolicyPanel({ circuit }: { circuit: CircuitName }) {
  const query = useEffectivePolicy(circuit);
  return (
    <Panel title="Effective policy" aside={<MakePolicy circuit={circuit} sources={query.data ?? []} />}>
      <Loaded query={query}>
        {(sources) => (
          <>
            {' '}
            <Table
              label="Effective policy"
              columns={['Section', 'Setting', { heading: 'Actions', kind: 'actions' }]}
              empty=""
            >
              {SECTIONS.map((section) => (
                <Row key={section.name} circuit={circuit} section={section} sources={sources} />
              ))}
            </Table>
            {sources
              .filter(({ declared, policy }) => declared && policy.description)
              .map(({ policy }) => (
                <p key={policy.name} className="padded detail">
                  <strong>{policy.description}</strong>
                </p>
              ))}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
