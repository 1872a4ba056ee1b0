import { Navigate, useLocation } from 'react-router';
import { Shell } from '../shell/Shell';
import type { SignInState } from './SignInPage';
import { useSession } from './useSession';

/** The frame of every page that needs a session. Without one, it leads to sign-in and back. */
export function SignedIn() {
  const { data: session, errorUpdateCount } = useSession();
  const { pathname, search, hash } = useLocation();

  if (session) {
    return <Shell session={session} />;
  }
  if (session === null) {
    const state: SignInState = { returnTo: { pathname, search, hash } };
    return <Navigate to="/sign-in" state={state} replace />;
  }
  return (
    <main className="lone">
      {errorUpdateCount > 0 ? (
        <p role="alert" className="callout bad">
          The control plane cannot be reached, or has lost its database. Trying again…
        </p>
      ) : (
        <p className="muted">Loading…</p>
      )}
    </main>
  );
}
