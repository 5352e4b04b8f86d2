import { isIP } from 'node:net';
import type { Redis } from 'ioredis';
import { describeError } from '../../core/refusal';
import { findErrorCode } from '../../disk/errors';
import {
  cannotUse,
  describeFault,
  HUNG_UP,
  NOT_REDIS,
  parseAddress,
  RedisFault,
} from './redis-faults';

const TIMEOUT_MS = 2500;
const REPLY_START = /[-+:$*%]/;
const CUT_OFF = new Set<string | undefined>(['EPIPE', 'ECONNRESET']);
const MOVED = /^MOVED \d+ (.*):(\d+)$/;

interface Connection {
  client: Redis;
  ready: Promise<void>;
}

/** Runs scripts on a Redis, or on whichever node of a cluster holds their keys. */
export class RedisServer {
  private readonly connections = new Map<string, Connection>();
  /** Each key that a cluster has redirected is remembered with its node, by the script's first key. */
  private readonly nodes = new Map<string, URL>();

  private constructor(
    private readonly firstNode: URL,
    private readonly Client: typeof Redis,
  ) {}

  static async open(address: string): Promise<RedisServer> {
    return new RedisServer(parseAddress(address), (await import('ioredis')).Redis);
  }

  /** `onFailure` may send more on the same connection, before that is closed. */
  async run(
    script: string,
    keys: string[],
    args: (string | number)[],
    onFailure?: (client: Redis) => Promise<unknown>,
  ): Promise<unknown> {
    const [key = ''] = keys;
    for (let isFirst = true; ; isFirst = false) {
      const url = this.nodes.get(key) ?? this.firstNode;
      const connection = this.connectionTo(url);
      try {
        await connection.ready;
        return await connection.client.eval(script, keys.length, ...keys, ...args);
      } catch (error) {
        const [, host, port = ''] = MOVED.exec(describeError(error)) ?? [];
        if (isFirst && host !== undefined) {
          const node = Object.assign(new URL(url), { port });
          // A node that names no host means its own.
          if (host) node.hostname = host.includes(':') ? `[${host}]` : host;
          this.nodes.set(key, node);
          continue;
        }
        void onFailure?.(connection.client).catch(() => undefined);
        this.nodes.delete(key);
        // Another call may have opened a new connection since, which must stay open.
        if (this.connections.get(url.host) === connection) this.connections.delete(url.host);
        // The connection closes a turn later, so that the other calls that timed out on it can run
        // their `onFailure` first.
        setTimeout(() => connection.client.disconnect());
        throw describeFault(url, error);
      }
    }
  }

  close(): void {
    for (const { client } of this.connections.values())
      if (client.status !== 'end') client.disconnect();
    this.connections.clear();
  }

  private connectionTo(url: URL): Connection {
    const known = this.connections.get(url.host);
    const connection =
      known && known.client.status !== 'end'
        ? known
        : connect(this.Client, url, this.firstNode.hostname);
    this.connections.set(url.host, connection);
    return connection;
  }
}

/** Says why the server at this address cannot run a script, if it cannot. The trial stores nothing. */
export async function findRedisFault(address: string): Promise<string | undefined> {
  let server: RedisServer | undefined;
  try {
    server = await RedisServer.open(address);
    const isRedis = (await server.run('return 1', [], [])) === 1;
    return isRedis ? undefined : cannotUse(parseAddress(address), NOT_REDIS).verdict;
  } catch (error) {
    return error instanceof RedisFault ? error.verdict : describeError(error);
  } finally {
    server?.close();
  }
}

/** Opens a connection that never retries or queues, since nobody would know of a claim that went through late. */
function connect(Client: typeof Redis, url: URL, firstHost: string): Connection {
  // A cluster names its nodes by address, and has the certificate of the name that it was reached by.
  const servername = [url.hostname, firstHost].find((host) => !isIP(host.replace(/[[\]]/g, '')));
  const client = new Client(url.href, {
    // Hosts that share an address are told apart by the name, which Node sends only when asked to.
    ...(url.protocol === 'rediss:' && servername && { tls: { servername } }),
    lazyConnect: true,
    enableOfflineQueue: false,
    retryStrategy: () => null,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    disconnectTimeout: 100,
  });
  let timer: NodeJS.Timeout | undefined;
  const ready = new Promise<void>((resolve, reject) => {
    // The event names the cause, where the promise says only that the connection closed.
    client.on('error', (error) =>
      reject(CUT_OFF.has(findErrorCode(error)) ? new Error(HUNG_UP) : error),
    );
    // The client would report another kind of server as a fault of its own parser.
    client.once('connect', () => {
      const { stream } = client;
      stream.prependOnceListener('data', (first: Buffer) => {
        if (!REPLY_START.test(first.toString('latin1', 0, 1))) reject(new Error(NOT_REDIS));
      });
      stream.prependOnceListener('end', () => {
        if (stream.bytesRead === 0) reject(new Error(HUNG_UP));
      });
    });
    client.connect().then(resolve, reject);
    // The timer keeps the process alive, which would otherwise end in silence if the socket went first.
    timer = setTimeout(reject, TIMEOUT_MS, new Error('no answer in time'));
  }).finally(() => clearTimeout(timer));
  return { client, ready };
}
