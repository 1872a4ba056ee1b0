import type { LimitShare } from '../api/types';
import { Badge } from '../ui/Badge';
import { NO_FIGURE, whole } from '../ui/format';
import { Pager } from '../ui/Pager';
import { type Column, Table } from '../ui/Table';
import { Picker, SearchBox } from '../ui/toolbar';
import { useParameters } from '../ui/useParameters';
import { pageOfShares } from './shares';
import { UsageBar } from './UsageBar';

const COLUMNS: Column[] = [
  'Instance',
  'Service',
  { heading: 'Share', kind: 'number' },
  { heading: 'Wanted', kind: 'number' },
  { heading: 'Used', kind: 'number' },
  { heading: 'Fallback', kind: 'number' },
  'Use',
];

const ORDERS = [
  { value: '', label: 'By name' },
  { value: 'wanted', label: 'Most wanted first' },
];

function Row({ share: given, scale }: { share: LimitShare; scale: number }) {
  const { instance, service, share, wanted, used, fallbackShare, silent } = given;
  return (
    <tr className={silent ? 'marked warning' : undefined}>
      <th scope="row" className="name">
        {instance}
      </th>
      <td>{service}</td>
      <td className="number">{whole(share)}</td>
      <td className="number">{silent ? NO_FIGURE : whole(wanted)}</td>
      <td className="number">{silent ? NO_FIGURE : whole(used)}</td>
      <td className="number">{whole(fallbackShare)}</td>
      <td className="usage-cell">
        {silent ? (
          <>
            <Badge word="Not heard from" tone="warning" /> Its share is kept free.
          </>
        ) : (
          <UsageBar used={used} allowed={share} wanted={wanted} scale={scale} />
        )}
      </td>
    </tr>
  );
}

export function SharesTable({ shares }: { shares: LimitShare[] }) {
  const [{ search, order, cursor }, set] = useParameters('search', 'order');
  const page = pageOfShares(shares, { search, order, cursor });
  const scale = shares.reduce((most, { share, wanted, silent }) => Math.max(most, share, silent ? 0 : wanted), 0);
  return (
    <>
      <div className="toolbar">
        <SearchBox label="Search instances and services" value={search} onChange={(text) => set({ search: text })} />
        <Picker label="Order" choices={ORDERS} value={order} onChange={(chosen) => set({ order: chosen })} />
      </div>
      <Table label="Shares" columns={COLUMNS} empty={search ? 'No instance matches the search.' : 'No shares to show.'}>
        {page.items.map((share, index) => (
          <Row key={index} share={share} scale={scale} />
        ))}
      </Table>
      <Pager page={page} cursor={cursor} onMove={(next) => set({ cursor: next })} />
    </>
  );
}
