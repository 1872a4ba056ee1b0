import { useEffect, useRef, useState } from 'react';
import { ApiError, fieldAtFault, hasStatus } from '../api/ApiError';
import { basePath } from '../api/basePath';
import { reveal } from './reveal';

interface Props {
  error: Error | null;
  /** The inputs that show their own complaints. */
  shownBeside?: string[];
}

/** Why something that the user asked for failed. It comes into view, and if it is about the input, goes with an edit. */
export function Failure({ error, shownBeside = [] }: Props) {
  const alert = useRef<HTMLParagraphElement>(null);
  const [answered, setAnswered] = useState<Error | null>(null);
  const shown = error && error !== answered && !shownBeside.includes(fieldAtFault(error) ?? '');
  const message = shown ? error.message : undefined;

  useEffect(() => reveal(alert.current), [message]);
  useEffect(() => {
    const form = hasStatus(error, 400) ? alert.current?.closest('form') : undefined;
    // After React has handled the edit: to draw the form again before that would put the input's old value back.
    const onEdit = () => setTimeout(() => setAnswered(error));
    form?.addEventListener('input', onEdit);
    return () => form?.removeEventListener('input', onEdit);
  }, [error]);

  if (error instanceof ApiError && error.changeRequest !== undefined) {
    // A whole new page, since this may be in a dialog that would otherwise stay open.
    return (
      <p ref={alert} role="alert" className="callout warning">
        {message} <a href={`${basePath}/approval?number=${error.changeRequest}`}>See the request</a>
      </p>
    );
  }
  return (
    message !== undefined && (
      <p ref={alert} role="alert" className="callout bad">
        {message}
      </p>
    )
  );
}
