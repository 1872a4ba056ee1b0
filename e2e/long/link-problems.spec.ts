import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, type Target } from '../support/Agent';
import { Authority, type Pair } from '../support/Authority';
import { test as base, expect } from '../support/fixtures';
import { freePort, temporaryDirectory } from '../support/machine';
import { type Edits, startNginx } from '../support/nginx';

interface Changes {
  pair?: Pair;
  edits?: Edits;
  upstreamPort?: number;
}

interface Fixtures {
  authority: Authority;
  /** Puts nginx before the shared server, and gives the way in for an agent. */
  nginx: (changes?: Changes) => Promise<Target>;
  /** Starts an agent, and expects its link to be down for this cause. */
  expectProblem: (target: Partial<Target>, words: string) => Promise<void>;
}

const test = base.extend<Fixtures>({
  authority: ({ cleanup }, use) => use(new Authority(cleanup)),
  nginx: ({ cleanup, server, authority }, use) =>
    use(async ({ pair = authority.issue(), edits, upstreamPort = server.port }: Changes = {}) => ({
      url: `https://127.0.0.1:${await startNginx(cleanup, upstreamPort, pair, edits)}`,
      agentToken: server.agentToken,
      caFile: authority.file,
    })),
  expectProblem: ({ cleanup, server }, use) =>
    use(async (target, words) => {
      const agent = Agent.start(
        cleanup,
        { url: server.url, agentToken: server.agentToken, ...target },
        'lost',
        'lost-1',
      );
      await expect.poll(() => agent.problem()).not.toBe('');
      expect(await agent.problem()).toContain(words);
      expect(await agent.succeed('lost/call')).toBe('succeeded');
    }),
});

test('a token that is refused, directly and through nginx', async ({ expectProblem, nginx }) => {
  await expectProblem({ agentToken: 'unknown' }, 'the token was refused');
  await expectProblem({ ...(await nginx()), agentToken: 'unknown' }, 'the token was refused');
});

test('a certificate from an authority that is not trusted', async ({ cleanup, expectProblem, nginx }) => {
  const target = await nginx();
  await expectProblem({ ...target, caFile: undefined }, 'its certificate is not trusted');
  await expectProblem({ ...target, caFile: new Authority(cleanup).file }, 'its certificate is not trusted');
});

test('a certificate that has expired', async ({ authority, expectProblem, nginx }) => {
  await expectProblem(await nginx({ pair: authority.issue({ days: 0 }) }), 'its certificate has expired');
});

test('a certificate for another name', async ({ authority, expectProblem, nginx }) => {
  const pair = authority.issue({ names: 'DNS:elsewhere.test' });
  await expectProblem(await nginx({ pair }), 'its certificate is not for the name 127.0.0.1');
});

test('https:// to a server without TLS', async ({ expectProblem, server }) => {
  await expectProblem({ url: server.url.replace('http:', 'https:') }, 'try http://');
});

test('http:// to a proxy with TLS', async ({ expectProblem, nginx }) => {
  await expectProblem({ url: (await nginx()).url.replace('https:', 'http:') }, 'https://');
});

test('a proxy without HTTP/2, with TLS and without', async ({ expectProblem, nginx }) => {
  await expectProblem(await nginx({ edits: { ' ssl http2;': ' ssl;' } }), 'does not offer HTTP/2');
  const { url } = await nginx({ edits: { ' ssl http2;': ';' } });
  await expectProblem({ url: url.replace('https:', 'http:') }, 'a proxy that does not pass gRPC on');
});

test('a proxy that passes the stream on as plain HTTP', async ({ expectProblem, nginx }) => {
  const edits = { 'grpc_pass grpc://fusebox;': 'proxy_pass http://fusebox;' };
  await expectProblem(await nginx({ edits }), 'does not pass gRPC on');
});

test('a proxy with nothing behind it', async ({ expectProblem, nginx }) => {
  await expectProblem(await nginx({ upstreamPort: await freePort() }), 'a proxy answered 502');
});

test('a name that does not resolve', async ({ cleanup, expectProblem }) => {
  const hosts = join(temporaryDirectory(cleanup), 'hosts');
  writeFileSync(hosts, '127.0.0.1 localhost\n');
  const target = { url: 'http://fusebox.test:7070', javaOptions: [`-Djdk.net.hosts.file=${hosts}`] };
  await expectProblem(target, 'the name fusebox.test does not resolve');
});

test('a port where nothing listens', async ({ expectProblem }) => {
  await expectProblem({ url: `http://127.0.0.1:${await freePort()}` }, 'the connection was refused');
});
