export function OutageBanner({ reason }: { reason: string }) {
  return (
    <p role="alert" className="outage">
      <strong>Not live: what you see may be out of date.</strong> {reason} Services keep running on the policies that
      they have. Reconnecting…
    </p>
  );
}
