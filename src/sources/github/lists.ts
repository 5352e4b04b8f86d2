// This file puts each of the user's issues in its list.
import { buildDayReader } from '../../core/clock';
import { hasCome, isAhead, type Day } from '../../core/day';
import {
  isUpcoming,
  readTagHindrances,
  type Candidate,
  type HinderedCandidate,
} from '../../core/lists';
import { dayInWords } from '../../core/words';
import { withNotes } from '../contract/notes';
import type { DayLists } from '../contract/source';
import { isMine, type KnownIssues } from './known';
import { isBlocked, toTask } from './issues';
import { issueAt } from './links';
import { findWhen, SOMEDAY } from './schedules';

export function toCandidates(known: KnownIssues, today: Day): HinderedCandidate[] {
  const findDay = buildDayReader(known.clock.timekeeping);
  return [...known.issues].flatMap(([id, issue]) => {
    if (!isMine(known, id)) return [];
    const isOpen = issue.state === 'open';
    const { sourcePoints, verification, answer, isAsked } = known.replyStates.get(id) ?? {};
    const when = isOpen ? findWhen(known.schedules.get(id), today) : undefined;
    const task = withNotes(toTask(issue, findDay, { isAsked, when }), issue.body);
    const alias = issueAt(issue.html_url)?.alias;
    const always = { task, aliases: alias ? [alias] : [], body: issue.body ?? '', hindrances: [] };
    if (!isOpen) return always;
    const hindrances = readTagHindrances(when === SOMEDAY ? [SOMEDAY, ...task.tags] : task.tags);
    return {
      ...always,
      hindrances: isBlocked(issue) ? [...hindrances, 'blocked' as const] : hindrances,
      sourcePoints,
      verification,
      answer,
      waitingSince: findDay(Date.parse(issue.created_at)),
      ...(when === today && { planned: true }),
      ...(when === SOMEDAY && { leftOut: SOMEDAY }),
      ...(isAhead(task.scheduled, today) && {
        leftOut: 'not-started' as const,
        because: `planned for ${dayInWords(task.scheduled ?? today, today)}`,
      }),
    };
  });
}

/** An issue that was put off is left out of its list, as a note's task is, so that it stays in sight and is counted. */
export function buildLists(
  today: Day,
  issues: HinderedCandidate[],
  closedLinks: string[],
): DayLists {
  const lists: DayLists = { today: [], inbox: [], logbook: [] };
  const upcoming: Candidate[] = [];
  const finishedEarlier = [...closedLinks];
  for (const issue of issues) {
    const { task, aliases = [], planned } = issue;
    if (task.status === 'open') {
      lists[planned || hasCome(task.due, today) ? 'today' : 'inbox'].push(issue);
      if (isAhead(task.scheduled, today) && isUpcoming(task, today))
        upcoming.push({ task, aliases });
    } else if (task.doneOn === today) lists.logbook.push(issue);
    else finishedEarlier.push(...aliases);
  }
  const hindered = (): HinderedCandidate[] =>
    issues.filter(({ hindrances }) => hindrances.length > 0);
  return { ...lists, upcoming, finishedEarlier, hindered };
}
