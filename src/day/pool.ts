// This file puts each item in the one list that it belongs in, however many sources and lines offer
// it.
import { compareDays, type Day } from '../core/day';
import type { AnytimeItem, Candidate, DayTask, Omission, Reason } from '../core/lists';
import { upcomingDay } from '../core/task';
import type { JoinedLists } from './joined-lists';
import { borrowTime, chooseCopy, isInNote, keepDistinct, listIds, type Sameness } from './sameness';

export interface Pool extends Record<'today' | 'inbox' | 'logbook', DayTask[]> {
  omitted: Omission[];
}

/** The pool is Today and the Inbox, less the Logbook, which catches what a source has finished but still lists. */
export function buildPool(lists: JoinedLists, sameness: Sameness): Pool {
  const ids = new Set<string>();
  const candidates = [...lists.today, ...lists.inbox].filter(
    ({ task }) => !ids.has(task.id) && ids.add(task.id),
  );
  const finishedToday = sameness.group(lists.logbook);
  const finishedEarlier = new Set(lists.finishedEarlier);
  // A line that links to an issue which was put off would otherwise take the place.
  const putOff = sameness.group(
    candidates.filter(({ task, leftOut }) => leftOut && !isInNote(task)),
  );
  const findReason = (candidate: Candidate): Reason | undefined => {
    if (finishedToday.has(sameness.identify(candidate))) return 'logbook';
    const isOutdated = candidate.aliases?.some((alias) => finishedEarlier.has(alias));
    const isPutOff = isInNote(candidate.task) && putOff.has(sameness.identify(candidate));
    return isOutdated || isPutOff ? 'superseded' : candidate.leftOut;
  };

  const inToday = new Set(lists.today);
  const shown = new Map<Candidate, Partial<DayTask>>();
  for (const copies of sameness.group(candidates).values()) {
    const live = copies.filter((copy) => !findReason(copy));
    // An issue that today's note links to is planned for today, wherever its source would list it.
    const place: Partial<DayTask> = live.some((copy) => inToday.has(copy))
      ? { list: 'today', planned: live.some(({ planned }) => planned), waitingSince: undefined }
      : { list: 'inbox' };
    const chosen = chooseCopy(live);
    if (chosen)
      shown.set(chosen, { ...place, task: borrowTime(chosen.task, live), allIds: listIds(copies) });
  }

  const pool: Pool = { today: [], inbox: [], logbook: keepDistinct(lists.logbook), omitted: [] };
  for (const candidate of candidates) {
    const { task, leftOut, because } = candidate;
    const place = shown.get(candidate);
    const reason = findReason(candidate) ?? 'superseded';
    if (place) pool[place.list === 'today' ? 'today' : 'inbox'].push({ ...candidate, ...place });
    else pool.omitted.push({ task, reason, because: reason === leftOut ? because : undefined });
  }
  pool.today.sort((a, b) => Number(a.task.habit ?? false) - Number(b.task.habit ?? false));
  return pool;
}

/** Upcoming is soonest first. Lines that are one item come up once on a day. */
export function buildUpcoming(upcoming: Candidate[], sameness: Sameness, today: Day): Candidate[] {
  const findDay = ({ task }: Candidate): Day => upcomingDay(task, today) ?? '';
  const seen = new Set<string>();
  return upcoming
    .filter((candidate) => {
      const key = `${findDay(candidate)} ${sameness.identify(candidate)}`;
      return !isInNote(candidate.task) || (!seen.has(key) && seen.add(key));
    })
    .sort((a, b) => compareDays(findDay(a), findDay(b)));
}

/** Finds the lines that Anytime leaves out: each one whose item is in another list, is finished, or is in Anytime already. */
export function findRepeatedLines(lists: JoinedLists, sameness: Sameness): Set<AnytimeItem> {
  const aliased = lists.anytime.filter(({ aliases }) => aliases?.length);
  const repeated = new Set<AnytimeItem>();
  if (!aliased.some(isInNote)) return repeated;
  const listed = [...lists.today, ...lists.inbox, ...lists.logbook, ...lists.upcoming].filter(
    ({ leftOut }) => leftOut !== 'superseded' && leftOut !== 'moved',
  );
  const taken = new Set(
    [...listed, ...lists.finishedEarlier, ...aliased.filter((item) => !isInNote(item))].map(
      (named) => sameness.identify(named),
    ),
  );
  for (const [key, lines] of sameness.group(aliased.filter(isInNote))) {
    // A line in an archive stands for its item only if no other line does.
    const chosen = lines.find(({ hold }) => hold !== 'archived') ?? lines[0];
    for (const line of lines) if (taken.has(key) || line !== chosen) repeated.add(line);
  }
  return repeated;
}
