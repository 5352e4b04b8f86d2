import { once } from 'node:events';
import { createServer as createWebServer } from 'node:http';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { findRedisFault } from '../../src/fleet/store/redis-server';
import { startRedis } from '../support/redis';

const verdictOn = async (address) => (await findRedisFault(address)) ?? 'connected';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

test('an address of the wrong form is not tried, and no part of it is repeated', async () => {
  const host = await listen(createServer((socket) => socket.destroy()));
  for (const address of [
    'sesame',
    host,
    `http://:sesame@${host}`,
    `redis://:ses/ame@${host}`,
    `redis://:ses%ame@${host}`,
    `redis://${host}/sesame@${host}`,
    `redis://${host}?sesame@${host}`,
    `redis://${host}#sesame@${host}`,
  ])
    expect(await verdictOn(address), address).toMatch(/^A Redis address must look like(?!.*ame\b)/);
});

test('a real Redis is judged by its password, and by whether it runs', async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const { host } = new URL(redis.url);
  const cannot = (cause) => `Cannot use Redis at ${host}: ${cause}.`;
  expect(await verdictOn(redis.url)).toBe('connected');
  expect(redis.ask('dbsize').trim()).toBe('0');
  expect(await verdictOn(`redis://:sesame@${host}`)).toBe(
    cannot('the password or the user is wrong'),
  );
  expect(await verdictOn(`redis://${host}`)).toBe(cannot('it needs a password'));
  expect(await verdictOn(`${redis.url}/99`)).toMatch(/DB index is out of range/);
  await redis.stop();
  expect(await verdictOn(redis.url)).toBe(cannot('nothing is listening there'));
});

test.each([
  ['a web server', () => createWebServer(), /is not Redis/],
  [
    'an echo',
    () => createServer((socket) => socket.on('error', () => {}).pipe(socket)),
    /is not Redis/,
  ],
  ['a server that hangs up', () => createServer((socket) => socket.resume().end()), /hung up/],
  [
    'a server that repeats the password',
    () =>
      createServer((socket) =>
        socket
          .on('error', () => {})
          .on('data', (commands) =>
            socket.write('-ERR what is ses@me?\r\n'.repeat(String(commands).match(/^\*/gm).length)),
          ),
      ),
    /what is \*\*\*\?/,
  ],
])('%s is no Redis, and the verdict lacks the password', async (_, start, expected) => {
  const verdict = await verdictOn(`redis://:ses%40me@${await listen(start())}`);
  expect(verdict).toMatch(expected);
  expect(verdict).not.toMatch(/ses(@|%40)me/);
});
