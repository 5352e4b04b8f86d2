// This file checks the issues that notes link to and the list lacks, since they closed long ago or
// are not the user's.
import pLimit from 'p-limit';
import { groupBy } from '../../core/collections';
import { DAY_MS } from '../../core/day';
import { classifyError, Refusal, summarizeError } from '../../core/refusal';
import { count } from '../../core/words';
import { isPassing, type HttpClient } from '../http/client';
import type { KnownIssues } from './known';
import { isRecent, type LinkedIssue } from './cache';
import { listWebHosts, MOST_IN_FLIGHT } from './host';
import { isAssignedTo, Issue } from './issues';
import { issueAt, splitAlias } from './links';
import { type Problem, toIncompleteProblem } from '../../core/answers';

/** One read checks at most this many linked issues. */
const MOST_LINK_CHECKS = 60;
/** No check begins later than this, so that a slow or failing server does not hold up the answer. */
const CHECKING_MS = 1500;
/** This many issues are checked on every read. The rest, which can be hundreds, are remembered for a while. */
const ALWAYS_CHECKED = 10;
/** At most this many remembered issues are checked again in one read, so that catching up after a pause is never slow. */
const MOST_RENEWED = 10;

/** An issue that no note links to stays this long in the cache, since another vault may link to it. */
const KEPT_MS = 30 * DAY_MS;

/**
 * Finds which of the linked issues are closed. An issue that is not asked about stays as it was last
 * seen. Only a link to this account's own server is ever sent to it.
 */
export async function checkLinks(assigned: KnownIssues, aliases: string[]): Promise<KnownIssues> {
  const { cache, login, issues, linkChecksMade } = assigned;
  const api = assigned.state === 'fresh' ? assigned.connect() : undefined;
  const hosts = listWebHosts(assigned.base);
  // Search lags, so it does not vouch that a pull request is still open.
  const listed = [...issues].flatMap(([id, issue]) => (assigned.assignedIds.has(id) ? issue : []));
  const inList = groupBy(listed, ({ html_url }) => issueAt(html_url)?.alias ?? '');
  const ownHosts = new Set([...hosts, ...[...inList.keys()].map((each) => splitAlias(each)?.host)]);
  const own = aliases.filter((alias) => {
    const host = splitAlias(alias)?.host;
    return host !== undefined && ownHosts.has(host);
  });
  if (own.length === 0) return assigned;

  const known = cache.linkedIssues();
  const before = JSON.stringify([...known]);
  // An issue that the list shows as closed is remembered, for the day when the list no longer has it.
  for (const alias of own) {
    const state = inList.get(alias)?.[0]?.state;
    if (state === 'open') known.delete(alias);
    else if (state && !known.get(alias)?.isClosed)
      known.set(alias, { readAt: Date.now(), isClosed: true, canWait: true });
  }

  const unlisted = own.filter((alias) => !inList.has(alias));
  const problems: Problem[] = [];
  const due = selectDue(unlisted, known).slice(0, MOST_LINK_CHECKS - linkChecksMade);
  const stopAt = performance.now() + CHECKING_MS;
  let checks = 0;
  const checkInTime = async (alias: string): Promise<void> => {
    if (!api || performance.now() > stopAt) return;
    checks++;
    const last = known.get(alias);
    try {
      known.set(alias, await check(api, alias, last, login));
    } catch (error) {
      problems.push(summarizeError(error, 'An issue that a note links to could not be checked. '));
      // The issue goes to the back of the line, or a few that always fail would use up every read's time.
      if (classifyError(error) === 'server-error') known.set(alias, asLastSeen(last));
    }
  };
  const limit = pLimit(MOST_IN_FLIGHT);
  await Promise.all(due.map((alias) => limit(checkInTime, alias)));
  const unknown = unlisted.filter((alias) => !known.has(alias)).length;
  if (api && unknown > 0 && problems.length === 0)
    problems.push(
      toIncompleteProblem(
        `Notes link to ${count(unknown, 'more issue')} that may be closed. The next reads will check them.`,
      ),
    );

  const asked = new Set(own);
  const kept = [...known].filter(([alias, issue]) => asked.has(alias) || isRecent(issue, KEPT_MS));
  if (JSON.stringify(kept) !== before) cache.rememberLinkedIssues(new Map(kept));
  const closed = unlisted.filter((alias) => known.get(alias)?.isClosed);
  return {
    ...assigned,
    closedLinks: [...assigned.closedLinks, ...closed],
    linkChecksMade: linkChecksMade + checks,
    problems: [...assigned.problems, ...problems],
  };
}

/** The issues that were never checked come first, and then those that have waited longest. */
function selectDue(aliases: string[], known: Map<string, LinkedIssue>): string[] {
  const watched = aliases.filter((alias) => !known.get(alias)?.canWait);
  // A closed issue's line is out of sight, so open issues are checked first.
  const isClosed = (alias: string): number => Number(known.get(alias)?.isClosed ?? false);
  const always = new Set(
    watched.sort((a, b) => isClosed(a) - isClosed(b)).slice(0, ALWAYS_CHECKED),
  );
  const readAt = (alias: string): number => {
    const issue = known.get(alias);
    return issue && isRecent(issue, Infinity) ? issue.readAt : 0;
  };
  const byAge = (a: string, b: string): number => readAt(a) - readAt(b);
  const isOld = (alias: string): boolean => {
    const issue = known.get(alias);
    return issue !== undefined && !isRecent(issue, issue.canWait ? DAY_MS : undefined);
  };
  const renewed = aliases.filter((alias) => !always.has(alias) && isOld(alias)).sort(byAge);
  const unchecked = aliases.filter((alias) => !known.has(alias));
  return [...new Set([...unchecked, ...always, ...renewed.slice(0, MOST_RENEWED)])].sort(byAge);
}

const asLastSeen = (last: LinkedIssue | undefined): LinkedIssue => ({
  isClosed: false,
  canWait: false,
  ...last,
  readAt: Date.now(),
});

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
    if (!reply) return asLastSeen(last);
    const { state, html_url } = reply.body;
    const isClosed = state !== 'open' && splitAlias(issueAt(html_url)?.alias ?? '')?.host === host;
    const isMine = isAssignedTo(reply.body, login) ?? false;
    return { readAt, etag: reply.etag, isClosed, canWait: isClosed && isMine };
  } catch (error) {
    if (!(error instanceof Refusal) || isPassing(error)) throw error;
    // An issue that was deleted, or that the token cannot see, has not been closed or reopened by that.
    return { readAt, isClosed: last?.isClosed ?? false, canWait: true };
  }
}
