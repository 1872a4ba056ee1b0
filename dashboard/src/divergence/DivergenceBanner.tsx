import { Link } from 'react-router';
import { useFleet } from '../instance/useFleet';
import { count } from '../ui/format';
import { useLateServices } from './useDivergence';

export function DivergenceBanner() {
  const diverged = useFleet().data?.instances.diverged ?? 0;
  const late = useLateServices();
  if (diverged === 0) {
    return (
      late.length > 0 && (
        <p role="alert" className="callout warning">
          <strong>{late.join(', ')} returned after the restore, and lost changes.</strong>{' '}
          <Link to="/restore">See what was lost</Link>
        </p>
      )
    );
  }
  return (
    <p role="alert" className="callout bad">
      <strong>{count(diverged, 'instance')} diverged: this database has been restored or replaced.</strong> Diverged
      instances keep the policies and overrides that they hold, and take only new overrides. New instances get the
      database's policies. <Link to="/restore">Compare and restore</Link>
    </p>
  );
}
