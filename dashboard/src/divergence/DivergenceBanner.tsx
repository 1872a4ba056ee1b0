import { Link } from 'react-router';
import { useFleet } from '../instance/useFleet';
import { count } from '../ui/format';

export function DivergenceBanner() {
  const diverged = useFleet().data?.instances.diverged ?? 0;
  if (diverged === 0) {
    return null;
  }
  return (
    <p role="alert" className="callout bad">
      <strong>{count(diverged, 'instance')} diverged: this database has been restored or replaced.</strong> Diverged
      instances keep the policies and overrides that they hold, and take only new overrides. New instances get the
      database's policies. <Link to="/restore">Compare and restore</Link>
    </p>
  );
}
