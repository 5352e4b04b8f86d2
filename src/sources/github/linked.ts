// The issues that notes link to and that the list lacks, since they closed long ago or are not the user's.
import { groupBy } from '../../core/collections';
import { DAY_MS } from '../../core/day';
import { messageOf, Refusal } from '../../core/refusal';
import { count } from '../../core/words';
import { Outage, ServerFailure, type HttpClient } from '../http/client';
import { isRecent, type GitHubCache, type LinkedIssue } from './cache';
import { isSameLogin, Issue } from './issues';
import { issueAt, splitAlias } from './links';

/** For one read of the list. Thirty agents that all read at once stay within GitHub's 900 a minute. */
export const MOST_LINK_CHECKS = 20;

/** How long an issue that no note is seen to link stays in the cache, which other vaults may share. */
const KEPT_MS = 30 * DAY_MS;

export interface LinkQuestion {
  aliases: string[];
  login: string;
  listed: Issue[];
  /** The hosts of the issues that this account's server has. No other link is sent to it. */
  hosts: string[];
  /** Undefined when the answer is to come from the cache alone. */
  api: HttpClient | undefined;
  checksLeft: number;
}

export interface LinkAnswer {
  closed: string[];
  checksLeft: number;
  problems: string[];
}

/** Asks first about the issues that were never checked, and then about those that have waited longest. */
export async function findClosed(
  { aliases, login, listed, hosts, api, checksLeft }: LinkQuestion,
  cache: GitHubCache,
): Promise<LinkAnswer> {
  const inList = groupBy(listed, ({ html_url }) => issueAt(html_url)?.alias ?? '');
  const ownHosts = new Set([...hosts, ...[...inList.keys()].map((each) => splitAlias(each)?.host)]);
  const own = aliases.filter((alias) => {
    const host = splitAlias(alias)?.host;
    return host !== undefined && ownHosts.has(host);
  });
  if (own.length === 0) return { closed: [], checksLeft, problems: [] };

  const known = cache.linkedIssues();
  const before = JSON.stringify([...known]);
  // What the list shows is kept for the day when it no longer does.
  for (const alias of own) {
    const state = inList.get(alias)?.[0]?.state;
    if (state === 'open') known.delete(alias);
    else if (state && !known.get(alias)?.isClosed)
      known.set(alias, { readAt: Date.now(), isClosed: true, canWait: true });
  }

  const unlisted = own.filter((alias) => !inList.has(alias));
  const problems = new Set<string>();
  const due = api ? selectDue(unlisted, known).slice(0, checksLeft) : [];
  await Promise.all(
    due.map(async (alias) => {
      try {
        if (api) known.set(alias, await check(api, alias, known.get(alias), login));
      } catch (error) {
        problems.add(`An issue that a note links to could not be checked. ${messageOf(error)}`);
      }
    }),
  );
  const unknown = unlisted.filter((alias) => !known.has(alias)).length;
  if (api && unknown > 0 && problems.size === 0)
    problems.add(
      `Notes link to ${count(unknown, 'more issue')} that may be closed. Each read checks ${MOST_LINK_CHECKS}, so refresh to go on.`,
    );

  const asked = new Set(own);
  const kept = [...known].filter(([alias, issue]) => asked.has(alias) || isRecent(issue, KEPT_MS));
  if (JSON.stringify(kept) !== before) cache.rememberLinkedIssues(new Map(kept));
  return {
    closed: unlisted.filter((alias) => known.get(alias)?.isClosed),
    checksLeft: checksLeft - due.length,
    problems: [...problems],
  };
}

function selectDue(aliases: string[], known: Map<string, LinkedIssue>): string[] {
  const readAt = (alias: string): number => {
    const issue = known.get(alias);
    return issue && isRecent(issue, Infinity) ? issue.readAt : 0;
  };
  return aliases
    .filter((alias) => !known.get(alias)?.canWait || Date.now() - readAt(alias) >= DAY_MS)
    .sort((a, b) => readAt(a) - readAt(b));
}

async function check(
  api: HttpClient,
  alias: string,
  last: LinkedIssue | undefined,
  login: string,
): Promise<LinkedIssue> {
  const readAt = Date.now();
  const { host, path = '' } = splitAlias(alias) ?? {};
  try {
    const reply = await api.get(api.url(path), Issue, last?.etag);
    if (!reply) return { isClosed: false, canWait: false, ...last, readAt };
    const { state, html_url, assignees } = reply.body;
    const isClosed = state !== 'open' && splitAlias(issueAt(html_url)?.alias ?? '')?.host === host;
    const isMine = assignees?.some((user) => isSameLogin(user, login)) ?? false;
    return { readAt, etag: reply.etag, isClosed, canWait: isClosed && isMine };
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Outage || error instanceof ServerFailure)
      throw error;
    // An issue that was deleted, or that the token cannot see, has not been closed or reopened by that.
    return { readAt, isClosed: last?.isClosed ?? false, canWait: true };
  }
}
