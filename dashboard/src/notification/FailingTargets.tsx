import { Link } from 'react-router';
import { useMayAdminister } from '../access/useSession';
import { count } from '../ui/format';
import { useTargetProblems } from './useNotifications';

const MOST_NAMED = 3;

/** Nobody is told that nobody is being told, so the first page says it. */
export function FailingTargets() {
  const mayAdminister = useMayAdminister();
  const problems = useTargetProblems().data ?? [];
  if (problems.length === 0) {
    return null;
  }
  return (
    <p role="status" className="callout warning">
      <strong>Messages are not reaching {count(problems.length, 'notification target')}.</strong>{' '}
      {problems
        .slice(0, MOST_NAMED)
        .map(({ target, problem }) => `${target}: ${problem}. `)
        .join('')}
      {mayAdminister ? <Link to="/notifications">See the targets</Link> : 'Tell an admin.'}
    </p>
  );
}
