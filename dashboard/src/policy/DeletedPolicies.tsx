import { describeScope } from '../override/wording';
import { Panel } from '../ui/Panel';
import { Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { PolicyLink } from './PolicyLink';
import { useDeletedPolicies } from './usePolicies';

/** The latest deletions that match the page's search. */
export function DeletedPolicies({ search }: { search: string | undefined }) {
  const page = useDeletedPolicies(search).data;
  if (!page?.items.length) {
    return null;
  }
  const aside = page.nextCursor ? 'The latest; search for others' : 'Open one to bring it back from its history';
  return (
    <Panel title="Deleted" aside={<span className="aside">{aside}</span>}>
      <Table label="Deleted" columns={['Policy', 'Matched', 'Deleted']} empty="">
        {page.items.map(({ name, policy, deletedBy, deletedAt }) => (
          <tr key={name}>
            <th scope="row" className="name">
              <PolicyLink name={name} />
            </th>
            <td className="prose">{describeScope(policy)}</td>
            <td>
              By {deletedBy}, <RelativeTime at={deletedAt} />
            </td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
