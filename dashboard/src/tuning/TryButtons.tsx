import type { CandidateRequest, Policy } from '../api/types';
import { Button } from '../ui/Button';
import { DialogButton } from '../ui/dialogs';
import { Failure } from '../ui/Failure';
import { AudienceDialog, FIRST_AUDIENCE } from './AudienceDialog';
import type { useReplay } from './useAdvice';
import { useStartCandidate } from './useCandidates';

interface Props {
  policy: Policy;
  /** The saved version that the draft differs from, or 0 for a new policy. Without one it can only be replayed. */
  basedOn: number | undefined;
  /** While the YAML on screen has one, the policy is older than that text. */
  yamlError: string | undefined;
  /** What Save would question. */
  doubts: string[];
  replay: ReturnType<typeof useReplay>;
  onStarted: () => void;
}

function CanaryDialog({
  request,
  doubts,
  onStarted,
  onClose,
}: {
  request: CandidateRequest;
  doubts: string[];
  onStarted: () => void;
  onClose: () => void;
}) {
  const start = useStartCandidate(doubts);
  function started() {
    onStarted();
    onClose();
  }
  return (
    <AudienceDialog
      action="Start the canary"
      start={FIRST_AUDIENCE}
      write={start}
      onSubmit={(audience) => start.mutate({ ...request, ...audience }, { onSuccess: started })}
      onClose={onClose}
    />
  );
}

/** The ways to try a draft before it is saved. */
export function TryButtons({ policy, basedOn, yamlError, doubts, replay, onStarted }: Props) {
  const start = useStartCandidate(doubts);
  const hasBreaker = policy.breaker !== undefined && policy.breaker.enabled !== false;
  return (
    <>
      <div className="row wraps">
        <span className="muted">{yamlError ? 'Mend the YAML to try it:' : 'Try it first:'}</span>
        <Button
          kind="small"
          disabled={!!yamlError || !hasBreaker || replay.isPending}
          onClick={() => replay.mutate(policy)}
        >
          Replay
        </Button>
        <Button
          kind="small"
          disabled={!!yamlError || !hasBreaker || !basedOn || start.isPending}
          onClick={() => start.mutate({ mode: 'shadow', policy, basedOn }, { onSuccess: onStarted })}
        >
          Shadow
        </Button>
        <DialogButton
          kind="small"
          disabled={!!yamlError || basedOn === undefined}
          dialog={(close) => (
            <CanaryDialog
              request={{ mode: 'canary', policy, basedOn }}
              doubts={doubts}
              onStarted={onStarted}
              onClose={close}
            />
          )}
        >
          Canary
        </DialogButton>
      </div>
      <Failure error={start.error ?? replay.error} />
    </>
  );
}
