import { useQuery } from '@tanstack/react-query';
import { createPath, type To } from 'react-router';
import { basePath } from '../api/basePath';
import { api, bodyOf } from '../api/client';

const RETURN_KEY = 'fusebox-return-to';

/** The server names the outcome in one word, so that no link can put its own text on the sign-in page. */
export const SIGN_ON_FAILURES = new Map([
  [
    'no-role',
    'Your identity provider knows you, but none of your groups has a role in Fusebox. Ask an admin which group to join.',
  ],
  [
    'overage',
    'You are in more groups than your identity provider will send (an overage), so Fusebox cannot see your role. Ask an admin.',
  ],
  ['unavailable', 'The identity provider cannot be reached. Try again later, or sign in with a token.'],
  ['failed', "Single sign-on was cancelled, took too long or failed. Try again; the server's log has the reason."],
  ['too-many', 'There have been too many failed sign-ons from your address; try again in a minute.'],
]);

export function useOffersSingleSignOn(): boolean {
  const methods = useQuery({
    queryKey: ['sign-in-methods'],
    queryFn: () => bodyOf(api.GET('/api/v1/sign-in-methods')),
  });
  return methods.data?.singleSignOn ?? false;
}

/** The way back stays in this tab, so no link can choose where a sign-on leads. */
export function leaveForProvider(returnTo: To): void {
  sessionStorage.setItem(RETURN_KEY, typeof returnTo === 'string' ? returnTo : createPath(returnTo));
  location.assign(`${basePath}/api/v1/sso`);
}

export function pageBeforeProvider(): string {
  return sessionStorage.getItem(RETURN_KEY) ?? '/';
}
