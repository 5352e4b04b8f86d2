// A placement says which list an entry is a candidate for, and on which later day the entry comes
// up.
import { hasCome, isAhead, type Day } from '../../core/day';
import type { Reason } from '../../core/lists';
import { isFinished, upcomingDay } from '../../core/task';
import { isTask, isWork, type Entry } from '../../markdown/tasks/entry';
import { isInboxList } from '../../markdown/notes/note';
import { hasForgottenClock } from '../../markdown/styles/logseq';
import type { Note } from '../notes/note';
import type { DayRules } from './day-rules';
import { waitsWithParent } from './dependencies';
import { isNotStarted, type Verdict } from './left-out';

export interface Placement {
  /** An entry that is only in Upcoming or Anytime has no list. */
  list?: 'today' | 'inbox' | undefined;
  /** The entry is planned for this later day, however far off that is. */
  comesUpOn?: Day | undefined;
  /** This deadline keeps the entry in sight, and may be its parent's. */
  due?: Day | undefined;
  /** The entry was planned for this earlier day, and nothing else puts it in a list. */
  carriedFrom?: Day | undefined;
  /** The note that the entry is in plans it for today. */
  isPlanned?: boolean;
  /** The entry would be carried over, but for its age. */
  isTooOld?: boolean;
  /** Only being in progress makes the entry a candidate for Today, and its clock was forgotten. */
  isLeftRunning?: boolean;
  /** The entry's day is still to come. */
  isEarly?: boolean;
  /** The entry's day is the one on which it repeats, and not its note's. */
  hasReturnDay?: boolean;
  /** The entry is a candidate for the Inbox, and has not been postponed out of it. */
  isShownInInbox?: boolean;
}

/** With any other reason, a task would not be offered on the day of its note either. */
const PASSING = new Set<Reason | undefined>([undefined, 'not-started', 'blocked']);

type Days = Pick<DayRules, 'today' | 'oldestCarried'>;

/** Places each unfinished entry of a note, given their verdicts. */
export function placeEntries(
  note: Note,
  verdicts: Verdict[],
  days: Days,
): (Placement | undefined)[] {
  const isInbox = isInboxList(note.path);
  const placements: (Placement | undefined)[] = [];
  /** Each entry has its placement here if its sub-tasks may follow it. */
  const leads: (Placement | undefined)[] = [];
  for (const entry of note.entries) {
    const verdict = verdicts[placements.length];
    let placement: Placement | undefined;
    if (verdict && !isFinished(entry)) {
      const own = place(entry, entry.day ?? note.day, verdict, isInbox, days);
      const family = entry.parent === undefined ? undefined : leads[entry.parent];
      // The Inbox and a later day only keep a task until it is taken up, and its sub-tasks are taken up with it.
      const isKept = isInbox || entry.section === 'captures' || own.isEarly;
      placement =
        family && (isKept || family.hasReturnDay) ? follow(entry, verdict, own, family) : own;
    }
    placements.push(placement);
    const isLive = isTask(entry) && isWork(entry) && verdict?.reason !== 'superseded';
    leads.push(isLive ? placement : undefined);
  }
  return placements;
}

function place(
  entry: Entry,
  noteDay: Day | undefined,
  verdict: Verdict,
  isInbox: boolean,
  { today, oldestCarried }: Days,
): Placement {
  const { reason, returnsOn } = verdict;
  // A repeat that returns counts as written in that day's note.
  const day = noteDay && isAhead(returnsOn, noteDay) ? returnsOn : noteDay;
  const isCaptured = entry.section === 'captures';
  const isOld = day !== undefined && day < oldestCarried;
  const isLeftOpen = hasCome(day, today) && !isDated(entry);
  const isPlanned = noteDay === today && !isCaptured;

  const isForToday = isPlanned || hasDayCome(entry, today);
  const isUnderWay = entry.status === 'in-progress' && !isOld;

  let list: Placement['list'];
  if (isForToday || isUnderWay) list = 'today';
  else if (isLeftOpen && !isOld) list = isCaptured ? 'inbox' : 'today';
  else if (isInbox) list = 'inbox';

  const isEarly = isAhead(day, today);
  const isSetByNote = isEarly && PASSING.has(reason) && (list !== 'today' || isPlanned);
  return {
    list,
    comesUpOn: takesDates(entry)
      ? findLaterDay(entry, isSetByNote ? day : undefined, today)
      : undefined,
    due: entry.due,
    carriedFrom: isLeftOpen && day !== today ? day : undefined,
    isPlanned,
    isTooOld: isLeftOpen && isOld,
    isLeftRunning:
      isUnderWay && !isForToday && !isLeftOpen && hasForgottenClock(entry.block, today),
    isEarly,
    hasReturnDay: day !== noteDay,
    isShownInInbox: list === 'inbox' && !isAhead(entry.scheduled, today),
  };
}

/** A sub-task with a day of its own keeps that day, but does not stay in the Inbox without its parent. */
function follow(entry: Entry, verdict: Verdict, own: Placement, family: Placement): Placement {
  if (waitsWithParent(entry) && !verdict.returnsOn)
    return PASSING.has(verdict.reason) ? family : { ...family, comesUpOn: undefined };
  if (own.list !== 'inbox' || family.isShownInInbox) return own;
  return { ...own, list: family.list === 'today' ? 'today' : undefined, isShownInInbox: false };
}

/** A scheduled date outranks the day of a later note, and so does a deadline that comes first. */
function findLaterDay(entry: Entry, noteDay: Day | undefined, today: Day): Day | undefined {
  const own = upcomingDay(entry, today);
  if (!noteDay || entry.scheduled) return own;
  if (isNotStarted(entry, noteDay)) return own ?? entry.start;
  return hasCome(own, noteDay) ? own : noteDay;
}

/** A plain capture is not a task yet, so a date on it does not take it out of the Inbox. An icon bullet's date can only be its note's name. */
const takesDates = (entry: Entry): boolean => isTask(entry) && !entry.isMarker;

const isDated = (entry: Entry): boolean =>
  takesDates(entry) && (entry.due ?? entry.scheduled) !== undefined;

export const hasDayCome = (entry: Entry, today: Day): boolean =>
  takesDates(entry) && (hasCome(entry.due, today) || hasCome(entry.scheduled, today));
