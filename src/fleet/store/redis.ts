import type { Redis } from 'ioredis';
import * as z from 'zod';
import { ACTIVITY_KEPT_MS } from './events';
import type { Claim } from '../../core/answers';
import { DAY_MS } from '../../core/day';
import { EVENTS, GIVE_BACK, LIST, LOG, SET_FAILURES, SWAP } from './redis-scripts';
import { RedisServer } from './redis-server';
import { toClaim, type ClaimStore, type Holdings, type Subject } from './store';

const HELD_BY = 'held by ';
const FINISHED = 'finished';

const Texts = z.array(z.string());
const Listed = z.tuple([z.array(z.tuple([z.string(), z.string(), z.number(), z.string()])), Texts]);

/** Claims in Redis or Valkey, for agents on several machines. */
export class RedisStore implements ClaimStore {
  readonly isShared = true;

  private constructor(private readonly server: RedisServer) {}

  static async open(url: string): Promise<RedisStore> {
    return new RedisStore(await RedisServer.open(url));
  }

  take(subject: Subject, owner: string, ttlMs: number, about?: string): Promise<Claim | undefined> {
    return this.hold(subject, '', owner, ttlMs, about);
  }

  renew(subject: Subject, owner: string, ttlMs: number): Promise<Claim | undefined> {
    return this.hold(subject, HELD_BY + owner, owner, ttlMs);
  }

  async release(subject: Subject, owner: string): Promise<boolean> {
    return (await this.swap(subject, HELD_BY + owner, '', 0)) !== undefined;
  }

  /** Marks it as finished, so that a machine whose note has not synced yet cannot claim it again. */
  async finish(subject: Subject): Promise<void> {
    await this.swap(subject, '*', FINISHED, DAY_MS);
  }

  async reopen(subject: Subject): Promise<void> {
    await this.swap(subject, FINISHED, '', 0);
  }

  async setFailures({ scope, id }: Subject, record = ''): Promise<void> {
    await this.server.run(SET_FAILURES, [failuresOf(scope)], [id, record]);
  }

  async log(scope: string, event: string): Promise<void> {
    await this.server.run(LOG, [streamOf(scope)], [event, ACTIVITY_KEPT_MS]);
  }

  async events(scope: string): Promise<string[]> {
    return Texts.parse(await this.server.run(EVENTS, [streamOf(scope)], []));
  }

  async holdings(scope: string): Promise<Holdings> {
    const [rows, failures] = Listed.parse(
      await this.server.run(LIST, [indexOf(scope), failuresOf(scope)], []),
    );
    return {
      claims: rows
        .filter(([, state]) => state.startsWith(HELD_BY))
        .map(([id, state, expiresAt, about]) => ({
          ...toClaim(id, state.slice(HELD_BY.length), expiresAt),
          about,
        })),
      finished: rows.filter(([, state]) => state === FINISHED).map(([id]) => id),
      failures,
    };
  }

  close(): void {
    this.server.close();
  }

  private async hold(
    subject: Subject,
    expected: string,
    owner: string,
    ttlMs: number,
    about?: string,
  ): Promise<Claim | undefined> {
    const expiresAt = await this.swap(subject, expected, HELD_BY + owner, ttlMs, about);
    return expiresAt === undefined ? undefined : toClaim(subject.id, owner, expiresAt);
  }

  private async swap(
    { scope, id }: Subject,
    expected: string,
    state: string,
    ttlMs: number,
    about = '',
  ): Promise<number | undefined> {
    const index = indexOf(scope);
    const keys = [index, `${index}:${id}`, `${index}/about:${id}`];
    // A take that timed out may still be run. Whatever follows it on its connection is run after it.
    const giveBack = (client: Redis): Promise<unknown> =>
      client.eval(GIVE_BACK, keys.length, ...keys, id, about);
    const result = await this.server.run(
      SWAP,
      keys,
      [id, expected, state, ttlMs, about],
      about ? giveBack : undefined,
    );
    return typeof result === 'number' ? result : undefined;
  }
}

/** The braces keep a scope's keys together in a cluster. The 1 is the format's version. */
const indexOf = (scope: string): string => `freshlist:1:{${scope}}`;
const failuresOf = (scope: string): string => `${indexOf(scope)}/failures`;
const streamOf = (scope: string): string => `${indexOf(scope)}/activity`;
