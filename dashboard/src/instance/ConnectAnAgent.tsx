import { basePath } from '../api/basePath';

const EXAMPLE = `Fusebox fusebox = Fusebox.builder("checkout")
    .controlPlane("${location.origin}")
    .token(System.getenv("FUSEBOX_TOKEN"))
    .build();

Guard charge = fusebox.guard("payments/charge");
Receipt receipt = charge.call(() -> payments.charge(order));`;

export function ConnectAnAgent() {
  return (
    <section className="card padded stack">
      <h2>Connect an agent</h2>
      <p>Nothing to show yet. A service appears when its agent connects, and its circuits when it guards a call.</p>
      <ol className="stack">
        <li>
          Put <code>agent-client/target/fusebox-agent-VERSION.jar</code> on the service's class path. It has no
          dependencies.
        </li>
        <li>
          Set <code>FUSEBOX_TOKEN</code> to the agent token: the server's <code>FUSEBOX_AGENT_TOKEN</code>, or else the
          one in <code>agent.env</code> in its data directory.
        </li>
        <li>
          Guard a call:
          <pre>{EXAMPLE}</pre>
          {basePath && (
            <p>An agent cannot connect under a path, so give it an address that reaches the control plane's root.</p>
          )}
        </li>
      </ol>
    </section>
  );
}
