import { type ReactNode, useState } from 'react';

interface Props<T> {
  query: { data: T | undefined; error: Error | null };
  children: (data: T) => ReactNode;
}

/** A query forgets its error each time it tries again, which would make the message blink. */
function Waiting({ error }: { error: Error | null }) {
  const [latest, setLatest] = useState(error);
  if (error && error !== latest) {
    setLatest(error);
  }
  return latest ? (
    <p role="alert" className="callout bad">
      {latest.message}
    </p>
  ) : (
    <p className="muted">Loading…</p>
  );
}

/** Shows a query's data once there is any, so that a list that failed to load is never taken for an empty one. */
export function Loaded<T>({ query, children }: Props<T>) {
  return query.data === undefined ? <Waiting error={query.error} /> : children(query.data);
}
