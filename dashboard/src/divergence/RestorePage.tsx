import { useState } from 'react';
import { useMayAdminister } from '../access/useSession';
import { basePath } from '../api/basePath';
import type { Divergence } from '../api/types';
import { Button } from '../ui/Button';
import { Loaded } from '../ui/Loaded';
import { PageHeader } from '../ui/PageHeader';
import { AccessSteps } from './AccessSteps';
import { Awaited } from './Awaited';
import { Differences } from './Differences';
import { LimitedServices } from './LimitedServices';
import { RecoveryDialog, type Step } from './RecoveryDialog';
import { StepItem } from './StepItem';
import { useComparison } from './useDivergence';

interface Props {
  divergence: Divergence;
  accept: string[];
  onAccept: (services: string[]) => void;
}

function WayBack({ divergence, accept, onAccept }: Props) {
  const mayAdminister = useMayAdminister();
  const [step, setStep] = useState<Step>();
  const { services, policies, overrides, notAccepted, progress } = divergence;
  const late = progress.late.length > 0;
  const undecided = progress.diverged || late;
  const differs = policies.length + overrides.length > 0;
  const compared = progress.uncompared.length === 0;
  const query = new URLSearchParams(accept.map((service) => ['accept', service]));
  return (
    <>
      {!undecided && compared && <p className="card empty">No instance is diverged, so there is nothing to restore.</p>}
      <section className="card padded stack">
        <h2>The way back</h2>
        <ol className="stack" aria-label="Steps">
          <StepItem title="Compare every service" done={compared}>
            <Awaited services={progress.uncompared} />
            {services.length > 0 && <p className="muted">These have sent what they hold: {services.join(', ')}.</p>}
          </StepItem>
          <StepItem
            title="Keep what the agents hold"
            done={!differs && notAccepted.length === 0 && (compared || progress.applied)}
          >
            <p>
              {late
                ? `${progress.late.join(', ')} returned after the declaration, and gave up what is listed below.`
                : 'Skip this if the backup is what you want.'}
            </p>
            <LimitedServices notAccepted={notAccepted} accepted={undecided ? accept : []} onChange={onAccept} />
            {undecided && (
              <div className="row wraps">
                <a className="button" href={`${basePath}/api/v1/divergence/policies?${query.toString()}`} download>
                  Download YAML
                </a>
                {mayAdminister && (
                  <Button disabled={!differs} onClick={() => setStep(late ? 'lateAdoption' : 'adoption')}>
                    {late ? 'Apply what was lost' : 'Apply what the agents hold'}
                  </Button>
                )}
                {mayAdminister && late && <Button onClick={() => setStep('discard')}>Discard what was lost</Button>}
              </div>
            )}
          </StepItem>
          <StepItem title="Put the fleet on this database" done={!progress.diverged}>
            {progress.diverged && mayAdminister && (
              <div className="row">
                <Button onClick={() => setStep('declaration')}>Declare the database the truth</Button>
              </div>
            )}
          </StepItem>
          {mayAdminister && <AccessSteps />}
        </ol>
      </section>
      {undecided && <Differences divergence={divergence} />}
      {step && <RecoveryDialog step={step} latest={divergence} accept={accept} onClose={() => setStep(undefined)} />}
    </>
  );
}

export function RestorePage() {
  const [accept, setAccept] = useState<string[]>([]);
  const query = useComparison(accept);
  return (
    <>
      <PageHeader title="Restore" summary="What is left to do once this database has come from a backup." />
      <Loaded query={query}>
        {(divergence) => <WayBack divergence={divergence} accept={accept} onAccept={setAccept} />}
      </Loaded>
    </>
  );
}
