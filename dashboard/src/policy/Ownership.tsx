/** Who answers for a policy or a circuit, and the link to its runbook. */
export function Ownership({ of: { owner, runbook } }: { of: { owner?: string; runbook?: string } }) {
  return (
    <>
      {owner && `Owned by ${owner}. `}
      {runbook && /^https?:\/\//i.test(runbook) && (
        <a href={runbook} target="_blank" rel="noreferrer">
          Runbook
        </a>
      )}
    </>
  );
}
