import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  /** For a screen reader. Undefined until there is an answer. */
  announcement: string | undefined;
  children: ReactNode;
}

/**
 * The place for what a button brings, such as a preview. When that comes, it is scrolled into view and announced.
 * Render it beforehand too: a screen reader announces only the changes of a region that it already knows.
 */
export function Answer({ announcement, children }: Props) {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (announcement !== undefined) {
      place.current?.scrollIntoView({ block: 'start' });
    }
  }, [announcement]);
  return (
    <div ref={place} className={announcement === undefined ? 'unseen' : 'stack'}>
      <span aria-live="polite" className="unseen">
        {announcement}
      </span>
      {children}
    </div>
  );
}
