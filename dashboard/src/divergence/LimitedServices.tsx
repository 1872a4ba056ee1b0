interface Props {
  /** Those whose word is left out, oldest first. */
  notAccepted: string[];
  accepted: string[];
  onChange: (accepted: string[]) => void;
}

/** A token for one service must not rewrite the whole fleet's policies unseen. */
export function LimitedServices({ notAccepted, accepted, onChange }: Props) {
  const services = [...new Set([...accepted, ...notAccepted.toReversed()])];
  if (services.length === 0) {
    return null;
  }
  return (
    <fieldset className="callout warning stack">
      <p>
        <strong>These services also hold changes for the whole fleet.</strong> Their tokens are limited, so those
        changes are left out unless you accept them. The service with the newest comes first.
      </p>
      {services.map((service) => (
        <label key={service} className="row">
          <input
            type="checkbox"
            checked={accepted.includes(service)}
            onChange={({ target }) =>
              onChange(target.checked ? [...accepted, service] : accepted.filter((other) => other !== service))
            }
          />
          Accept what {service} holds for the whole fleet
        </label>
      ))}
    </fieldset>
  );
}
