import { fieldAtFault } from '../api/ApiError';

interface Props {
  error: Error | null;
  /** The inputs that show their own complaints. */
  shownBeside?: string[];
}

export function Failure({ error, shownBeside = [] }: Props) {
  if (!error || shownBeside.includes(fieldAtFault(error) ?? '')) {
    return null;
  }
  return (
    <p role="alert" className="callout bad">
      {error.message}
    </p>
  );
}
