// This file joins the lists of all sources, and works out the facts that no one source can know.
import type { Clock } from '../core/clock';
import { isAhead } from '../core/day';
import { findTimeDate, findTimeDay } from '../core/hours';
import type { Candidate, Reason } from '../core/lists';
import { isOpen, type Task } from '../core/task';
import type { DayLists } from '../sources/contract/source';
import { isInNote, type Sameness } from './sameness';

export type JoinedLists = Required<
  Pick<DayLists, 'today' | 'inbox' | 'logbook' | 'upcoming' | 'anytime' | 'finishedEarlier'>
>;

/** `alsoFinished` has what a look ahead must count as finished, though it is in another day's Logbook. */
export function joinSourceLists(all: DayLists[], alsoFinished: Candidate[]): JoinedLists {
  // `concat` copies a long list many times faster than `flatMap` does.
  const join = <T>(pick: (lists: DayLists) => T[] | undefined): T[] =>
    ([] as T[]).concat(...all.map((lists) => pick(lists) ?? []));
  return {
    today: join(({ today }) => today),
    inbox: join(({ inbox }) => inbox),
    upcoming: join(({ upcoming }) => upcoming),
    anytime: join(({ anytime }) => anytime),
    finishedEarlier: join(({ finishedEarlier }) => finishedEarlier),
    logbook: join(({ logbook }) => logbook).concat(alsoFinished),
  };
}

/**
 * Moves a task from Upcoming to Today if it has tomorrow's date, and a time in the night that ends
 * today. Its source goes by the date alone, since it does not know when days start.
 */
export function bringTonightForward(
  lists: JoinedLists,
  { day, timekeeping }: Clock,
  findHold: (task: Task) => Reason | undefined,
): JoinedLists {
  const tonight = lists.upcoming.filter(
    ({ task }) => isAhead(findTimeDate(task), day) && findTimeDay(task, timekeeping) === day,
  );
  if (tonight.length === 0) return lists;
  const ids = new Set(tonight.map(({ task }) => task.id));
  const isOther = ({ task }: Candidate): boolean => !ids.has(task.id);
  const placed = new Map(lists.today.map((each) => [each.task.id, each]));
  const moved = tonight.map((each): Candidate => {
    const { task } = each;
    const listed = placed.get(task.id);
    if (listed && !listed.leftOut) return listed;
    return { ...each, hold: undefined, leftOut: findHold(task), planned: !task.isTimeDue };
  });
  return {
    ...lists,
    today: lists.today.filter(isOther).concat(moved),
    inbox: lists.inbox.filter(isOther),
    upcoming: lists.upcoming.filter(isOther),
  };
}

/** Collects the ids and aliases of the to-dos and issues that are finished. */
export function collectFinishedLinks({ logbook, finishedEarlier }: JoinedLists): Set<string> {
  const today = logbook.filter(({ task }) => !isInNote(task));
  return new Set(
    today.flatMap(({ task, aliases = [] }) => [task.id, ...aliases]).concat(finishedEarlier),
  );
}

/** Groups the open lines that have an alias by the item that they stand for. */
export function groupLinesByItem(lists: JoinedLists, sameness: Sameness): Map<string, Candidate[]> {
  const { today, inbox, upcoming, anytime } = lists;
  const aliased = anytime.flatMap((item) => (item.aliases?.length ? item.candidate() : []));
  const lines = [...today, ...inbox, ...upcoming, ...aliased].filter(
    ({ task, aliases, leftOut }) =>
      aliases?.length && isInNote(task) && isOpen(task) && leftOut !== 'superseded',
  );
  return sameness.group(lines);
}
