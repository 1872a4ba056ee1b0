import { Link } from 'react-router';
import { Badge } from '../ui/Badge';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { Pager } from '../ui/Pager';
import { Table } from '../ui/Table';
import { RelativeTime } from '../ui/Time';
import { useParameters } from '../ui/useParameters';
import { requestPath, STATUS_LOOKS } from './requests';
import { useChangeRequests } from './useChangeRequests';

export function ApprovalsPage() {
  const [{ cursor }, set] = useParameters();
  const query = useChangeRequests({ cursor, limit: 50 });
  return (
    <>
      <PageHeader title="Approvals" summary="The changes for every service that wait for a second person, or did." />
      <Loaded query={query}>
        {(page) => (
          <>
            <Table label="Change requests" columns={['Change', 'Status', 'Asked']} empty="None in the last 90 days.">
              {page.items.map((request) => (
                <tr key={request.number}>
                  <th scope="row" className="prose">
                    <Link to={requestPath(request)}>
                      {request.number}. {request.summary}
                    </Link>
                  </th>
                  <td>
                    <Badge {...STATUS_LOOKS[request.status]} /> {request.decidedBy && `by ${request.decidedBy}`}
                  </td>
                  <td>
                    By {request.author}, <RelativeTime at={request.createdAt} />
                  </td>
                </tr>
              ))}
            </Table>
            <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
          </>
        )}
      </Loaded>
    </>
  );
}
