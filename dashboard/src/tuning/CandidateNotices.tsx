import type { Candidate, SavedPolicy } from '../api/types';
import { describeEvent } from '../history/sentences';
import { useLatestEvents } from '../history/useEvents';
import { Applied } from '../instance/Applied';
import { useRollouts } from '../instance/useRollouts';
import { count } from '../ui/format';
import { RelativeTime } from '../ui/Time';
import { useCandidateOf, useComparison } from './useCandidates';

/** For a dialog that is about to change the policy. */
export function EndsCandidate({ policy }: { policy: string }) {
  const candidate = useCandidateOf(policy);
  return (
    candidate && (
      <p className="callout warning">
        This also ends its {candidate.mode} of v{candidate.version}, which {candidate.author} started.
      </p>
    )
  );
}

/** Says so if the last thing that happened to the policy is that its canary aborted itself. */
export function AbortedCanary({ policy }: { policy: string }) {
  const [last] = useLatestEvents({ policy, limit: 1 }).data ?? [];
  return (
    last?.type === 'canary-aborted' &&
    !last.author && (
      <p role="status" className="callout warning">
        {describeEvent(last)} (<RelativeTime at={last.time} />)
      </p>
    )
  );
}

/** Who runs which version. Until every instance has confirmed the canary, it names those that have not. */
export function CanarySplit({ canary, live }: { canary: Candidate; live: SavedPolicy }) {
  const rollout = useRollouts([canary.revision]).get(canary.revision);
  const chosen = useComparison(canary).data?.canary?.instances;
  if (!rollout || chosen === undefined || rollout.applied < rollout.total) {
    return (
      <div>
        <span className="muted">The canary of v{canary.version}:</span>
        <Applied rollout={rollout} />
      </div>
    );
  }
  return (
    <div className="warning-text">
      v{live.version} on {rollout.total - chosen} and the canary of v{canary.version} on {chosen} of{' '}
      {count(rollout.total, 'instance')}
    </div>
  );
}
