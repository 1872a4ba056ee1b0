import { useState } from 'react';
import type { Divergence } from '../api/types';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { FormDialog } from '../ui/FormDialog';
import { Awaited } from './Awaited';
import { consequences } from './consequences';
import { useRecovery } from './useDivergence';

const STEPS = {
  adoption: {
    route: 'adoption',
    title: 'Apply what the agents hold?',
    description: 'The database becomes equal to what the diverged instances hold. Nothing changes for them.',
    action: 'Apply',
    changing: 'database',
    heading: 'In the database, and for the instances that are not diverged:',
  },
  declaration: {
    route: 'declaration',
    title: 'Declare the database the truth?',
    description:
      "Every diverged instance drops what it holds and takes the database's policies and overrides, with any edit saved here meanwhile. So does one that returns later. This cannot be undone.",
    action: 'Declare',
    changing: 'agents',
    heading: 'Differences remain. For the diverged instances, at once:',
  },
  lateAdoption: {
    route: 'adoption',
    title: 'Apply what was lost?',
    description: 'The database takes what these services held before they returned, and sends it to the fleet.',
    action: 'Apply',
    changing: 'database',
    heading: 'At once:',
  },
  discard: {
    route: 'declaration',
    title: 'Discard what was lost?',
    description: 'Nothing changes for any instance, but it can no longer be applied.',
    action: 'Discard',
    changing: 'database',
    heading: 'These will not happen:',
  },
} as const;

export type Step = keyof typeof STEPS;

interface Props {
  step: Step;
  latest: Divergence;
  accept: string[];
  onClose: () => void;
}

/** It keeps to the differences that it opened with, so that none slips in between reading and pressing. */
export function RecoveryDialog({ step, latest, accept, onClose }: Props) {
  const { route, changing, heading, ...words } = STEPS[step];
  const recovery = useRecovery(route);
  const [shown, setShown] = useState(latest);
  const outdated = shown.reviewId !== latest.reviewId && !recovery.isPending && !recovery.isSuccess;
  const unaccepted = step === 'declaration' ? shown.notAccepted : [];
  const changes = [
    ...consequences(shown, changing),
    ...unaccepted.map(
      (service) => `What ${service} holds for the whole fleet is dropped. Accept it on the page to see what that is.`,
    ),
  ];
  const awaited = latest.progress.late.length > 0 ? [] : latest.progress.uncompared;

  function showLatest() {
    setShown(latest);
    recovery.reset();
  }

  return (
    <FormDialog
      {...words}
      dangerous={route === 'declaration' && changes.length + awaited.length > 0}
      disabled={recovery.isPending || outdated}
      onSubmit={() => recovery.mutate({ accept, reviewId: shown.reviewId }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Awaited services={awaited} />
      {changes.length === 0 ? (
        <p>No difference remains with the services that have been compared.</p>
      ) : (
        <div className="callout warning">
          <strong>{heading}</strong>
          <ul>
            {changes.map((change, index) => (
              <li key={index}>{change}</li>
            ))}
          </ul>
        </div>
      )}
      {outdated ? (
        <p role="alert" className="callout bad">
          The differences have changed since this list was made.{' '}
          <Button kind="small" onClick={showLatest}>
            Show the new ones
          </Button>
        </p>
      ) : (
        <Failure error={recovery.error} />
      )}
    </FormDialog>
  );
}
