import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../support/github';
import { startRedis } from '../support/redis';
import { makeVault, tempFolder, titles, TODAY } from '../support/vault';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

function certificateFor(name) {
  const [key, file] = ['key.pem', 'cert.pem'].map((each) => join(tempFolder(), each));
  const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=DNS:${name}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', file], { stdio: 'pipe' });
  return { file, key: readFileSync(key), cert: readFileSync(file) };
}

const bridge = (a, b) => {
  for (const socket of [a, b]) socket.on('error', () => undefined);
  a.pipe(b).pipe(a);
};

/** An Enterprise server that has no address outside its proxy. */
async function behindProxy() {
  const { file, key, cert } = certificateFor('code.test');
  const [tokens, tunnels] = [new Set(), new Set()];
  const server = await listen(
    createHttpsServer({ key, cert }, ({ url, headers }, response) => {
      tokens.add(headers.authorization);
      response.end(url === '/api/v3/user' ? '{"login":"dev"}' : '[]');
    }),
  );
  const proxy = await listen(
    createHttpServer().on('connect', ({ url }, socket) => {
      tunnels.add(url);
      if (url.startsWith('closed.')) return socket.end('HTTP/1.1 407 Sign in\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      bridge(socket, connect(server, '127.0.0.1'));
    }),
  );
  const status = async (env) => {
    const { sources } = await makeVault(
      {},
      { env: { HTTPS_PROXY: `127.0.0.1:${proxy}`, GH_HOST: 'code.test', ...env } },
    ).json('list', '--github');
    return sources.find(({ name }) => name === 'github');
  };
  return { status, tokens, tunnels, trusted: { NODE_EXTRA_CA_CERTS: file } };
}

test('GH_HOST is reached through the proxy, with the Enterprise token alone', async () => {
  const { status, tokens, tunnels, trusted } = await behindProxy();
  expect(await status({ ...trusted, GH_TOKEN: 'cloud', GH_ENTERPRISE_TOKEN: 'own' })).toMatchObject(
    {
      state: 'fresh',
    },
  );
  expect([...tunnels, ...tokens]).toEqual(['code.test:443', 'Bearer own']);
});

test("github.com's token is not sent to GH_HOST", async () => {
  const { status, tokens, trusted } = await behindProxy();
  const bin = { PATH: tempFolder() };
  expect(JSON.stringify(await status({ ...trusted, ...bin, GH_TOKEN: 'cloud' }))).toContain(
    'set GH_ENTERPRISE_TOKEN',
  );
  expect([...tokens]).toEqual([]);
});

test('a certificate that is not trusted is named as the cause', async () => {
  const { status, tokens } = await behindProxy();
  expect(JSON.stringify(await status({ GH_ENTERPRISE_TOKEN: 'own' }))).toMatch(
    /certificate of code\.test is not trusted.*NODE_EXTRA_CA_CERTS/,
  );
  expect([...tokens]).toEqual([]);
});

test('a proxy that wants a sign-in is named as the cause', async () => {
  const { status } = await behindProxy();
  expect(
    JSON.stringify(await status({ GH_HOST: 'closed.test', GH_ENTERPRISE_TOKEN: 'own' })),
  ).toContain('the proxy wants a sign-in');
});

async function hubVault() {
  const hub = await startGitHub(1);
  onTestFinished(hub.stop);
  return { hub, vault: makeVault({}, { github: { apiUrl: hub.url } }) };
}

test('a redirect is followed on the same origin, and to no other', async () => {
  const { hub, vault } = await hubVault();
  const other = await startGitHub(1);
  onTestFinished(other.stop);
  const redirectTo = (origin) => (url) =>
    url.pathname === '/issues' && !url.searchParams.has('moved')
      ? { status: 301, headers: { location: `${origin}/issues${url.search}&moved=1` } }
      : undefined;
  hub.intercept = redirectTo(hub.url);
  expect(titles((await vault.briefing()).inbox)).toEqual(['Bug 1']);
  hub.intercept = redirectTo(other.url);
  expect((await vault.briefing()).sources[1].state).not.toBe('fresh');
  expect(other.log).toEqual([]);
});

test('a token that has no user is told from one that lacks a scope', async () => {
  const { hub, vault } = await hubVault();
  hub.intercept = ({ pathname }) => (pathname === '/user' ? { status: 403 } : undefined);
  expect(JSON.stringify((await vault.briefing()).sources[1])).toMatch(/user's token/);
});

const claimThrough = (url, env = {}) =>
  makeVault({ [TODAY]: '- [ ] A' }, { env: { FRESHLIST_REDIS_URL: url, ...env } }).json(
    'next',
    '--claim',
    'agent',
  );

test('Redis over TLS is sent the name of its host', async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const { file, key, cert } = certificateFor('localhost');
  const names = new Set();
  const port = await listen(
    createTlsServer({ key, cert }, (socket) => {
      names.add(socket.servername);
      bridge(socket, connect(new URL(redis.url).port, '127.0.0.1'));
    }),
  );
  const { claim } = await claimThrough(`rediss://:${redis.password}@localhost:${port}`, {
    NODE_EXTRA_CA_CERTS: file,
  });
  expect([claim.owner, ...names]).toEqual(['agent', 'localhost']);
});

test('claims follow a cluster to the node that holds them', async () => {
  const nodes = [await startRedis({ isCluster: true }), await startRedis({ isCluster: true })];
  for (const { stop } of nodes) onTestFinished(stop);
  const [empty, full] = nodes;
  full.ask('cluster', 'addslotsrange', '0', '16383');
  empty.ask('cluster', 'meet', '127.0.0.1', new URL(full.url).port, full.busPort);
  for (const { ask } of nodes)
    await expect.poll(() => ask('cluster', 'info'), { timeout: 30_000 }).toContain('state:ok');
  expect((await claimThrough(empty.url)).claim.owner).toBe('agent');
  expect(Number(full.ask('dbsize'))).toBeGreaterThan(0);
});
