import pLimit from 'p-limit';
import { addDays, DAY_MS, type Day } from '../../core/day';
import type { TaskRef } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { HttpClient } from '../http/client';
import { readShiftingPages } from '../http/pages';
import type { OpenSource, OpenWith, SourceContext } from '../contract/row';
import { LOOK_BACK_DAYS, type Located, type Reading, type ReadRequest } from '../contract/source';
import { findAccount } from './account';
import { serviceFor } from './api';
import { GitHubCache, isRecent, type List } from './cache';
import { listWebHosts, MOST_IN_FLIGHT } from './host';
import { idOf, Issue, User } from './issues';
import { readingOf } from './reading';

const SKIPPED = 'Not verified: the fresh check was skipped, as --no-verify asks.';

const SHIFTING = "GitHub's list kept changing while it was read, so an issue may be missing.";

/** The issues and pull requests that are assigned to the signed-in user. */
export const open: OpenWith = (context) => new GitHub(context);

class GitHub implements OpenSource {
  private readonly limit = pLimit(MOST_IN_FLIGHT);

  constructor(private readonly context: SourceContext) {}

  async read({ clock, since }: ReadRequest): Promise<Reading> {
    const { stateFolder, verify, signal, send } = this.context;
    const account = await findAccount(this.context);
    const cache = new GitHubCache(stateFolder, account);
    const api = (): HttpClient =>
      new HttpClient(serviceFor(account), { cache, limit: this.limit, signal, send });
    const connection = {
      api,
      cache,
      hosts: listWebHosts(account.base),
      calendar: clock.calendar,
      details: { API: account.base },
    };
    // The first day asked for starts in UTC, so part of it can be missing.
    const earliest = addDays(clock.day, 1 - LOOK_BACK_DAYS);
    const missing = `GitHub is read back only to ${earliest}, so what was finished there earlier is missing.`;
    const limits = since && since < earliest ? [missing] : [];

    const last = cache.list();
    const remembered = (list: List, why: string): Reading =>
      readingOf(
        list,
        { state: 'cached', problems: [why, ...limits], canVerify: false },
        connection,
      );

    if (!verify && last && isRecent(last)) return remembered(last, SKIPPED);
    let list: List;
    let isSteady: boolean;
    try {
      ({ list, isSteady } = await readList(api(), clock.day, last));
    } catch (error) {
      if (last && error instanceof Refusal) return remembered(last, error.message);
      throw error;
    }
    cache.rememberList(list);
    return readingOf(
      list,
      {
        state: 'fresh',
        problems: [...(verify ? [] : [SKIPPED]), ...(isSteady ? [] : [SHIFTING]), ...limits],
        canVerify: verify,
      },
      connection,
    );
  }

  locate(refs: TaskRef[]): Promise<Located> {
    const refusal = new Refusal(
      'Freshlist only reads GitHub. Comment on the issue or close it there.',
    );
    return Promise.resolve({
      tasks: refs.map(() => refusal),
      plan: () => Promise.reject(refusal),
    });
  }
}

async function readList(
  api: HttpClient,
  today: Day,
  last: List | undefined,
): Promise<{ list: List; isSteady: boolean }> {
  const readAt = Date.now();
  // The same all day, which keeps the ETag useful.
  const since = `${addDays(today, -LOOK_BACK_DAYS)}T00:00:00Z`;
  // Pages of an earlier format lack some fields, so they are fetched whole once.
  const known = last?.format ? last : undefined;
  const [me, open, closed] = await Promise.all([
    // A token stays with its user, whose name rarely changes.
    last && isRecent(last.me, DAY_MS)
      ? last.me
      : api.getFresh(api.url('/user'), User).then(({ login }) => ({ login, readAt })),
    readShiftingPages(api, '/issues?filter=assigned&state=open', Issue, idOf, known?.open),
    readShiftingPages(
      api,
      `/issues?filter=assigned&state=closed&since=${since}`,
      Issue,
      idOf,
      known?.closed,
    ),
  ]);
  return {
    list: { format: 2, readAt, me, open: open.pages, closed: closed.pages },
    isSteady: open.isSteady && closed.isSteady,
  };
}
