import { type QueryClient, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { complaintAbout, hasStatus } from '../api/ApiError';
import { api, bodyOf } from '../api/client';
import type { Session, SignInRequest } from '../api/types';
import { allowsOverride, allowsPolicy, hasService, type Limits } from './limits';

const KEY = ['session'];

/** The stream's heartbeats go on when the database is lost or the sign-in ends. This request notices both. */
const CHECK_MILLIS = 2000;

let ending: string | undefined;

/** Why the last session ended, unless its owner signed out. */
export function whySessionEnded(): string | undefined {
  return ending;
}

/** Null when nobody is signed in. */
async function fetchSession(): Promise<Session | null> {
  try {
    return await bodyOf(api.GET('/api/v1/session'));
  } catch (error) {
    if (hasStatus(error, 401)) {
      ending = complaintAbout('session', error as Error);
      return null;
    }
    throw error;
  }
}

export function useSession() {
  return useQuery({ queryKey: KEY, queryFn: fetchSession, refetchInterval: CHECK_MILLIS });
}

function useRole(): Session['role'] | undefined {
  const session = useQueryClient().getQueryData<Session | null>(KEY);
  return session?.unconfirmed ? 'viewer' : session?.role;
}

export function useMayOperate(): boolean {
  const role = useRole();
  return role === 'operator' || role === 'admin';
}

function useMay<Subject>(allows: (limits: Limits, subject: Subject) => boolean): (subject: Subject) => boolean {
  const mayOperate = useMayOperate();
  const session = useQueryClient().getQueryData<Session | null>(KEY);
  return (subject) => mayOperate && allows(session ?? {}, subject);
}

/** Tells whether the user may change all that concerns a service or, given none, all of them. */
export function useMayActFor() {
  return useMay(hasService);
}

export function useMayOverride() {
  return useMay(allowsOverride);
}

export function useMayWritePolicy() {
  return useMay(allowsPolicy);
}

export function useMayAdminister(): boolean {
  return useRole() === 'admin';
}

export function forgetSession(client: QueryClient, refusal: Error | null = null): void {
  ending = complaintAbout('session', refusal);
  // A check that is still on its way must not bring the session back.
  void client.cancelQueries({ queryKey: KEY });
  client.setQueryData(KEY, null);
}

/** A link that is spent is no obstacle to someone who is signed in already. */
async function signIn(request: SignInRequest): Promise<Session> {
  try {
    return await bodyOf(api.POST('/api/v1/session', { body: request }));
  } catch (error) {
    const existing = request.code === undefined ? null : await fetchSession();
    if (existing) {
      return existing;
    }
    throw error;
  }
}

export function useSignIn(onSignedIn: () => void) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: signIn,
    gcTime: 0,
    onSuccess: (session) => {
      client.removeQueries();
      client.setQueryData(KEY, session);
      onSignedIn();
    },
  });
}

export function useSignOut() {
  const client = useQueryClient();
  return useMutation({
    mutationFn: () => bodyOf(api.DELETE('/api/v1/session')),
    onSuccess: () => forgetSession(client),
  });
}
