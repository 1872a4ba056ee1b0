export function OutageBanner({ reason }: { reason: string }) {
  return (
    <p role="alert" className="outage">
      <strong>Not live: what you see may be out of date.</strong> {reason} Reconnecting…
    </p>
  );
}
