import { Failure } from '../ui/Failure';
import { FormDialog } from '../ui/FormDialog';
import { Awaited } from './Awaited';
import { consequences } from './consequences';
import { type Comparison, useRecovery } from './useDivergence';

const STEPS = {
  adoption: {
    title: 'Apply what the agents hold?',
    description: 'The database becomes equal to what the diverged instances hold. Nothing changes for them.',
    action: 'Apply',
    changing: 'database',
    heading: 'In the database, and for the instances that are not diverged:',
  },
  declaration: {
    title: 'Declare the database the truth?',
    description:
      "Every diverged instance drops what it holds and takes the database's policies and overrides, with any edit saved here meanwhile. So does one that returns later. This cannot be undone.",
    action: 'Declare',
    changing: 'agents',
    heading: 'Differences remain. For the diverged instances, at once:',
  },
} as const;

export type Step = keyof typeof STEPS;

interface Props {
  step: Step;
  comparison: Comparison;
  onClose: () => void;
}

export function RecoveryDialog({ step, comparison, onClose }: Props) {
  const recovery = useRecovery(step);
  const { changing, heading, ...words } = STEPS[step];
  const changes = consequences(comparison, changing);
  return (
    <FormDialog
      {...words}
      dangerous={step === 'declaration' && changes.length + comparison.awaited.length > 0}
      disabled={recovery.isPending}
      onSubmit={() => recovery.mutate(undefined, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Awaited services={comparison.awaited} />
      {changes.length === 0 ? (
        <p>No known difference remains.</p>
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
      <Failure error={recovery.error} />
    </FormDialog>
  );
}
