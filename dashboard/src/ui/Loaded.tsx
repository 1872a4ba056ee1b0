import type { ReactNode } from 'react';
import { Failure } from './Failure';

interface Props<T> {
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

/** Shows a query's data once there is any, so that a list that failed to load is never taken for an empty one. */
export function Loaded<T>({ query, children }: Props<T>) {
  if (query.data !== undefined) {
    return children(query.data);
  }
  return query.error ? <Failure error={query.error} /> : <p className="muted">Loading…</p>;
}
