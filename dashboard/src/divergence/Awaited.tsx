export function Awaited({ services }: { services: string[] }) {
  if (services.length === 0) {
    return null;
  }
  return (
    <p className="callout warning">
      <strong>The instances of {services.join(', ')} have not yet sent what they hold.</strong> Their differences are
      not listed, would not be applied, and would be lost by declaring the database the truth.
    </p>
  );
}
