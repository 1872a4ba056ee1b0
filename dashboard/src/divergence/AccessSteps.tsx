import { Link } from 'react-router';
import { describeUse } from '../access/TokenRow';
import { useTokens } from '../access/useTokens';
import { useFleet } from '../instance/useFleet';
import { useTargets } from '../notification/useNotifications';
import { count } from '../ui/format';
import { StepItem } from './StepItem';

function namesOf(items: { name: string }[]): string {
  return items.map(({ name }) => name).join(', ');
}

function TokenStep() {
  const tokens = useTokens().data;
  const refused = useFleet().data?.refusedTokens ?? 0;
  const waiting = tokens?.filter(({ unconfirmed }) => unconfirmed) ?? [];
  return (
    <StepItem title="Confirm or revoke the restored tokens" done={!!tokens && waiting.length === 0}>
      {waiting.length > 0 && (
        <p>
          Any of these may have been revoked since the backup: {namesOf(waiting)}. Until you decide, they can read and
          report, but change nothing. <Link to="/tokens">Go to the tokens</Link>
        </p>
      )}
      {tokens
        ?.filter(({ usedBy }) => usedBy)
        .map((token) => (
          <p key={token.id} className="muted">
            The fleet uses the token {token.name}: {describeUse(token)}.
          </p>
        ))}
      {refused > 0 && (
        <p className="warning-text">
          {count(refused, 'connection')} lately had a token that this database refuses. Give those services a new one.
        </p>
      )}
    </StepItem>
  );
}

function TargetStep() {
  const targets = useTargets().data;
  const waiting = targets?.filter(({ state }) => state === 'unconfirmed' || state === 'locked') ?? [];
  return (
    <StepItem title="Confirm or remove the restored notification targets" done={!!targets && waiting.length === 0}>
      {waiting.length > 0 && (
        <p>
          Any of these may have been replaced since the backup: {namesOf(waiting)}. Until you decide, they get no
          message. <Link to="/notifications">Go to the targets</Link>
        </p>
      )}
    </StepItem>
  );
}

/** The steps that only an admin can see. */
export function AccessSteps() {
  return (
    <>
      <TokenStep />
      <TargetStep />
    </>
  );
}
