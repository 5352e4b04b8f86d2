import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function freePort() {
  const finder = createServer();
  await once(finder.listen(0, '127.0.0.1'), 'listening');
  const { port } = finder.address();
  await once(finder.close(), 'close');
  return String(port);
}

/** A real Redis on a free loopback port, with a password and nothing saved. */
export async function startRedis({ isCluster = false } = {}) {
  const [port, busPort] = [await freePort(), await freePort()];
  const password = 'not-for-printing';
  const cwd = mkdtempSync(join(tmpdir(), 'freshlist-redis-'));
  const server = spawn(
    'redis-server',
    [
      ...['--bind', '127.0.0.1', '--port', port, '--requirepass', password, '--save', ''],
      ...(isCluster ? ['--cluster-enabled', 'yes', '--cluster-port', busPort] : []),
    ],
    { cwd },
  );
  const ended = once(server, 'exit');
  await new Promise((resolve, reject) => {
    let log = '';
    server.stdout.on('data', (chunk) => /Ready to accept/i.test((log += chunk)) && resolve());
    ended.then(() => reject(new Error(`redis-server ended: ${log}`)), reject);
  });
  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    password,
    busPort,
    ask: (...command) =>
      execFileSync('redis-cli', ['-p', port, '-a', password, '--no-auth-warning', ...command], {
        encoding: 'utf8',
      }),
    freeze: () => server.kill('SIGSTOP'),
    thaw: () => server.kill('SIGCONT'),
    async stop() {
      server.kill('SIGKILL');
      await ended;
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
