export function Awaited({ services }: { services: string[] }) {
  if (services.length === 0) {
    return null;
  }
  return (
    <p className="callout warning">
      <strong>Not yet compared: {services.join(', ')}.</strong> Their instances are away, or have not sent what they
      hold, so they may differ in ways that are not listed.
    </p>
  );
}
