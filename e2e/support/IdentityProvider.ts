import { createPrivateKey, generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import Provider from 'oidc-provider';
import type { Cleanup } from './Cleanup';

/** Each person's further claims, in the ID token or the userinfo. */
const PEOPLE: Record<string, (use: string) => object> = {
  ada: () => ({ groups: ['staff', 'platform'] }),
  olga: () => ({ groups: ['staff', 'on call'] }),
  pia: () => ({ groups: ['staff', 'cards'] }),
  nemo: () => ({ groups: ['guests'] }),
  'nested-roles': () => ({ realm_access: { roles: ['offline_access', 'sre'] } }),
  'userinfo-only': (use) => (use === 'userinfo' ? { realm_access: { roles: ['platform'] } } : {}),
  'verified-address': () => ({ email_verified: true }),
  overage: () => ({ hasgroups: true }),
};

/** A real OpenID provider on loopback. Its login page has a link for each person, and one to cancel. */
export class IdentityProvider {
  /** Not 127.0.0.1, so that to a browser it is another site than the server. */
  readonly issuer: string;
  /** Quarkus's configuration would take part of it for an expression, and the provider decodes it. */
  readonly clientSecret = `\${${randomUUID()}}+%41`;
  /** Every code and token that it has given out. */
  readonly issued: string[] = [];

  constructor(
    private readonly cleanup: Cleanup,
    private readonly port: number,
  ) {
    this.issuer = `http://localhost:${port}`;
  }

  get settings(): Record<string, string> {
    return {
      FUSEBOX_OIDC_ISSUER: this.issuer,
      FUSEBOX_OIDC_CLIENT_ID: 'fusebox',
      FUSEBOX_OIDC_CLIENT_SECRET: this.clientSecret,
      FUSEBOX_OIDC_SCOPES: 'email groups',
      FUSEBOX_OIDC_ADMIN_GROUPS: 'platform',
      FUSEBOX_OIDC_OPERATOR_GROUPS: 'sre, on call',
      FUSEBOX_OIDC_DEPENDENCY_GROUPS: 'cards=payments',
      FUSEBOX_OIDC_VIEWER_GROUPS: 'staff',
    };
  }

  /** Takes sign-ons for the control planes at these addresses. */
  async start(...origins: string[]): Promise<void> {
    const redirects = origins.map((origin) => `${origin}/api/v1/sso`);
    // By way of PEM: Node 20 deadlocks if it collects the job that made a key while it exports that key as a JWK.
    const { privateKey } = generateKeyPairSync('rsa', {
      modulusLength: 2048,
      publicKeyEncoding: { type: 'spki', format: 'pem' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    });
    const key = createPrivateKey(privateKey).export({ format: 'jwk' });
    const provider = new Provider(this.issuer, {
      clients: [{ client_id: 'fusebox', client_secret: this.clientSecret, redirect_uris: redirects }],
      jwks: { keys: [key] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: { email: ['email', 'email_verified'], groups: ['groups', 'realm_access', 'hasgroups'] },
      conformIdTokenClaims: false,
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: (use) => ({ sub, email: `${sub}@example.com`, ...PEOPLE[sub]?.(use) }),
      }),
      renderError: (context, error) => {
        context.body = error;
      },
    });
    provider.on('authorization_code.saved', ({ jti }) => this.issued.push(jti));
    provider.on('grant.success', ({ body }) => {
      const tokens = body as { access_token: string; id_token: string };
      this.issued.push(tokens.access_token, tokens.id_token);
    });
    const protocol = provider.callback();
    const server = createServer((request, response) => {
      void (request.url?.startsWith('/interaction/')
        ? logIn(provider, request, response)
        : protocol(request, response));
    });
    await once(server.listen(this.port, '127.0.0.1'), 'listening');
    this.cleanup.add(() => server.close().closeAllConnections());
  }
}

async function logIn(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const accountId = request.url?.split('?')[1];
  if (!accountId) {
    const links = [...Object.keys(PEOPLE), 'cancel'].map((name) => `<a href="?${name}">${name}</a>`);
    response.setHeader('Content-Type', 'text/html').end(links.join(' '));
  } else if (accountId === 'cancel') {
    await provider.interactionFinished(request, response, { error: 'access_denied' });
  } else {
    const grant = new provider.Grant({ accountId, clientId: 'fusebox' });
    grant.addOIDCScope('openid email groups');
    const consent = { grantId: await grant.save() };
    await provider.interactionFinished(request, response, { login: { accountId }, consent });
  }
}
