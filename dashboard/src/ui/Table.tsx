import type { ReactNode } from 'react';

export type Column = string | { heading: string; kind: 'number' | 'actions' };

interface Props {
  label: string;
  columns: Column[];
  /** What to say when there are no rows. */
  empty: string;
  children: ReactNode[];
}

function Heading({ column }: { column: Column }) {
  if (typeof column === 'string') {
    return <th scope="col">{column}</th>;
  }
  return (
    <th scope="col" className={column.kind}>
      <span className={column.kind === 'actions' ? 'unseen' : undefined}>{column.heading}</span>
    </th>
  );
}

export function Table({ label, columns, empty, children }: Props) {
  if (children.length === 0) {
    return <p className="card empty">{empty}</p>;
  }
  return (
    <div className="card scrolls">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <Heading key={index} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
