import { Link } from 'react-router';
import type { FleetLimit } from '../api/types';
import { LiveBadge } from '../live/LiveBadge';
import { some, whole } from '../ui/format';
import { type Column, Table } from '../ui/Table';
import { limitPath, limitTitle } from './names';
import { UsageBar } from './UsageBar';
import { describeLimit, limitLook } from './wording';

const SERVICES_NAMED = 4;
const COLUMNS: Column[] = [
  'State',
  'Limit',
  'Allows',
  { heading: 'Used', kind: 'number' },
  { heading: 'Wanted', kind: 'number' },
  'Use',
  { heading: 'Instances', kind: 'number' },
  'Services',
];

function Row({ limit }: { limit: FleetLimit }) {
  const { calls, used, wanted, instances, silent, service, services } = limit;
  return (
    <tr>
      <td>
        <LiveBadge {...limitLook(limit)} />
      </td>
      <th scope="row">
        <Link className="name" to={limitPath(limit)}>
          {limitTitle(limit)}
        </Link>
        {service && <p className="detail">In the code of {service}</p>}
      </th>
      <td>{describeLimit(limit)}</td>
      <td className="number">{whole(used)}</td>
      <td className="number">{whole(wanted)}</td>
      <td>
        <UsageBar used={used} allowed={calls} wanted={wanted} scale={Math.max(calls, wanted)} />
      </td>
      <td className="number">
        {whole(instances)}
        {silent > 0 && <span className="warning-text"> ({whole(silent)} not heard from)</span>}
      </td>
      <td>{some(services, services.length, SERVICES_NAMED)}</td>
    </tr>
  );
}

export function LimitsTable({ limits }: { limits: FleetLimit[] }) {
  return (
    <Table label="Limits" columns={COLUMNS} empty="There are no more limits.">
      {limits.map((limit) => (
        <Row key={limitPath(limit)} limit={limit} />
      ))}
    </Table>
  );
}
