import { type SubmitEvent, useEffect, useRef, useState } from 'react';
import { Navigate, type To, useLocation, useNavigate } from 'react-router';
import { complaintAbout } from '../api/ApiError';
import { Brand } from '../shell/Brand';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { TextField } from '../ui/fields';
import { leaveForProvider, pageBeforeProvider, SIGN_ON_FAILURES, useOffersSingleSignOn } from './singleSignOn';
import { useSignIn, whySessionEnded } from './useSession';

/** Carried in the browser's history entry, so no link can choose where a sign-in leads. */
export interface SignInState {
  returnTo: To;
}

export function SignInPage() {
  const location = useLocation();
  const navigate = useNavigate();
  const fragment = new URLSearchParams(location.hash.slice(1));
  const signOn = fragment.get('sso');
  const [ending] = useState(whySessionEnded);
  const reason = SIGN_ON_FAILURES.get(signOn ?? '') ?? ending;
  const offersSignOn = useOffersSingleSignOn();
  const returnTo = signOn ? pageBeforeProvider() : ((location.state as SignInState | null)?.returnTo ?? '/');
  const { mutate: signIn, error, isPending } = useSignIn(() => void navigate(returnTo, { replace: true }));
  const [token, setToken] = useState('');

  const code = fragment.get('code');
  const spentCode = useRef<string>(null);
  useEffect(() => {
    if (code && code !== spentCode.current) {
      spentCode.current = code;
      void navigate('/sign-in', { replace: true });
      signIn({ code });
    }
  }, [code, navigate, signIn]);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    signIn({ token });
  }

  if (signOn === 'done') {
    return <Navigate to={returnTo} replace />;
  }
  return (
    <main className="lone">
      <title>Sign in · Fusebox</title>
      <form className="card padded stack" onSubmit={submit}>
        <Brand />
        <h1>Sign in</h1>
        {reason && !error && (
          <p role="alert" className="callout bad">
            {reason}
          </p>
        )}
        {offersSignOn && (
          <Button kind="primary" onClick={() => leaveForProvider(returnTo)}>
            Continue with single sign-on
          </Button>
        )}
        <Failure error={error} shownBeside={['token']} />
        <TextField
          label="Token"
          name="token"
          type="password"
          autoComplete="current-password"
          autoFocus
          required
          help="The admin token is FUSEBOX_ADMIN_TOKEN, or else in tokens.env in the server's data directory."
          complaint={complaintAbout('token', error)}
          value={token}
          onChange={setToken}
        />
        <Button type="submit" kind={offersSignOn ? 'plain' : 'primary'} disabled={isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
