import type { Redis } from 'ioredis';
import * as z from 'zod';
import { KEPT_MS } from '../../disk/kept';
import { EVENTS, GIVE_BACK, LIST, LOG, SET_FIELD, SWAP } from './redis-scripts';
import { RedisServer } from './redis-server';
import type { ClaimStore, StoredClaim, Subject } from './store';

const HELD_BY = 'held by ';
const FINISHED_IN = 'finished in ';
const FINISHED = 'finished';

const Texts = z.array(z.string());
const Row = z.tuple([z.string(), z.string(), z.number(), z.string()]);
const ListedMarks = z.tuple([z.array(Row)]);
const Listed = z.tuple([z.array(Row), Texts, z.array(z.tuple([z.string(), Row])), Texts]);

const toClaim = ([id, state, expiresAt, about]: z.infer<typeof Row>): StoredClaim => ({
  id,
  owner: state.slice(HELD_BY.length),
  expiresAt,
  about,
});

/** The braces keep a scope's keys together in a cluster. The 1 is the format's version. */
const indexKey = (scope: string): string => `freshlist:1:{${scope}}`;
const failuresKey = (scope: string): string => `${indexKey(scope)}/failures`;
const termsKey = (scope: string): string => `${indexKey(scope)}/terms`;
const tracesKey = (scope: string): string => `${indexKey(scope)}/traces`;
const marksKey = (scope: string): string => `${indexKey(scope)}/finished`;
const activityKey = (scope: string): string => `${indexKey(scope)}/activity`;
const outcomesKey = (scope: string): string => `${indexKey(scope)}/outcomes`;
const listKeys = (index: string, id: string): string[] => [
  index,
  `${index}:${id}`,
  `${index}/about:${id}`,
];

/** Keeps claims in Redis or Valkey, for agents on several machines. */
export async function openRedisStore(address: string): Promise<ClaimStore> {
  const server = await RedisServer.open(address);

  /** Gives a task a state if it has the expected one, and returns when the new state expires. */
  async function swap(
    { scope, id }: Subject,
    expected: string,
    state: string,
    ttlMs: number,
    about = '',
  ): Promise<number | undefined> {
    const keys = [...listKeys(indexKey(scope), id), termsKey(scope)];
    // A take that timed out may still be run. Whatever follows it on its connection is run after it.
    const giveBack = (client: Redis): Promise<unknown> =>
      client.eval(GIVE_BACK, keys.length, ...keys, id, about);
    const args = [id, expected, state, ttlMs, about];
    const result = await server.run(SWAP, keys, args, about ? giveBack : undefined);
    return typeof result === 'number' ? result : undefined;
  }

  /** Marks are kept as claims are, but apart from them, since a checkout may claim what it has marked. */
  const swapMark = (
    { scope, id }: Subject,
    expected: string,
    state: string,
    ttlMs: number,
    about = '',
  ): Promise<unknown> =>
    server.run(SWAP, listKeys(marksKey(scope), id), [id, expected, state, ttlMs, about]);

  return {
    take: (subject, owner, ttlMs, about) => swap(subject, '', HELD_BY + owner, ttlMs, about),
    renew: (subject, owner, ttlMs) => swap(subject, HELD_BY + owner, HELD_BY + owner, ttlMs),
    release: async (subject, owner) => (await swap(subject, HELD_BY + owner, '', 0)) !== undefined,
    finish: (subject) => swap(subject, '*', '', 0),
    mark: (subject, checkout, about) =>
      swapMark(subject, '*', FINISHED_IN + checkout, KEPT_MS, about),
    async unmark(subject, checkout) {
      await swapMark(subject, checkout === undefined ? '*' : FINISHED_IN + checkout, '', 0);
      if (checkout === undefined) await swap(subject, FINISHED, '', 0);
    },
    async listMarks(scope) {
      const index = marksKey(scope);
      const [rows] = ListedMarks.parse(await server.run(LIST, [index], []));
      return rows.map(([id, state, , about]) => ({
        id,
        checkout: state.slice(FINISHED_IN.length),
        about,
      }));
    },
    setFailures: ({ scope, id }, record = '') =>
      server.run(SET_FIELD, [failuresKey(scope)], [id, record]),
    forgetExpired: (scope, name) => server.run(SET_FIELD, [termsKey(scope)], [name, '']),
    setTrace: (scope, key, record = '') => server.run(SET_FIELD, [tracesKey(scope)], [key, record]),
    log: (scope, event, isOutcome = false) =>
      server.run(
        LOG,
        [activityKey(scope), outcomesKey(scope)],
        [event, KEPT_MS, Number(isOutcome)],
      ),
    listEvents: async (scope) =>
      Texts.parse(await server.run(EVENTS, [activityKey(scope), outcomesKey(scope)], [])),
    async readHoldings(scope) {
      const keys = [indexKey(scope), failuresKey(scope), termsKey(scope), tracesKey(scope)];
      const [rows, failures, expired, traces] = Listed.parse(await server.run(LIST, keys, []));
      return {
        claims: rows.filter(([, state]) => state !== FINISHED).map(toClaim),
        expired: expired.map(([name, row]) => ({ ...toClaim(row), name })),
        traces,
        finished: rows.filter(([, state]) => state === FINISHED).map(([id]) => id),
        failures,
      };
    },
    close: () => server.close(),
  };
}
