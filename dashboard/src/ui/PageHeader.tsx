import type { ReactNode } from 'react';

interface Props {
  title: string;
  summary?: ReactNode;
  /** The page's own controls. */
  children?: ReactNode;
}

export function PageHeader({ title, summary, children }: Props) {
  return (
    <div className="page-header">
      <title>{`${title} · Fusebox`}</title>
      <div>
        <h1>{title}</h1>
        {summary && <p className="muted">{summary}</p>}
      </div>
      <div className="row">{children}</div>
    </div>
  );
}
