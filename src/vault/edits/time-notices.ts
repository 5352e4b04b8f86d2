// This file describes all that a change did to a task's time besides what was asked.
import type { Day } from '../../core/day';
import { scheduledDayIn, type Edit } from '../../core/edit';
import {
  countLength,
  countMinutes,
  DAY_MINUTES,
  findTaskDay,
  formatHours,
  formatTimeOfDay,
  type Hours,
} from '../../core/hours';
import type { Effect, Phrasing } from '../../core/notices';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { findReminderDay } from '../../markdown/fields/time-marks';
import type { Entry } from '../../markdown/tasks/entry';
import { getNoteDay, type NoteEntry } from '../notes/note';

/** A timed task is an entry with its day, and with its hours as a notice writes them. */
interface TimedTask extends Entry {
  ownDay: Day | undefined;
  hours: string | undefined;
}

/** Each effect is listed with its condition, so one that did not come about is false or empty. */
type Phrasings = (Phrasing | false | '' | undefined)[];

function toTimedTask(line: NoteEntry): TimedTask {
  const { time, endTime } = line.entry;
  const hours = time && formatHours({ time, endTime });
  return { ...line.entry, ownDay: findTaskDay(line.entry, getNoteDay(line)), hours };
}

export function describeTimeEffects(
  before: NoteEntry,
  after: NoteEntry,
  edits: Edit[],
  today: Day,
): Effect[] {
  const [old, now] = [toTimedTask(before), toTimedTask(after)];
  const asked = edits.find((edit) => edit.kind === 'time');
  const isDayAsked = edits.some((edit) => scheduledDayIn(edit) ?? edit.kind === 'move');
  const phrasings: Phrasings = [
    ...(asked?.hours ? describeSetting(old, now, asked.hours) : []),
    ...(asked?.hours && !isDayAsked ? describeDay(old, now, today) : []),
    ...(asked ? [] : describeUnasked(old, now)),
    asked &&
      !asked.hours &&
      now.hours && {
        one: now.isTimeDue
          ? `Its deadline is still at ${now.hours}.`
          : `Its time is now ${now.hours}, which it also had.`,
        several: 'also had other times, which now count.',
      },
    findReminderDay(old.block) &&
      !findReminderDay(now.block) && {
        one: 'Its reminder was removed with its day.',
        several: 'had their reminders removed with their days.',
      },
  ];
  return phrasings.flatMap((each) => (each ? { ...each, subject: quoteTitle(old) } : []));
}

/** Says which range would move a block to a new start and keep its length. */
function suggestRange({ time, endTime }: TimedTask, start: string): string {
  if (!time || time === start) return '';
  const end = (countMinutes(start) + countLength({ time, endTime })) % DAY_MINUTES;
  return ` To keep its length, give ${formatHours({ time: start, endTime: formatTimeOfDay(end) })}.`;
}

const describeSetting = (old: TimedTask, now: TimedTask, { time, endTime }: Hours): Phrasings => [
  old.endTime &&
    !endTime && {
      one: `Its end, ${old.endTime}, was cleared.${suggestRange(old, time)}`,
      several: 'had their ends cleared.',
    },
  now.isTimeDue && {
    one: `That is the time of its deadline${old.hours && old.hours !== now.hours ? `, which was ${old.hours}` : ''}. To plan the work, give a range or a scheduled day.`,
    several: 'have that as the time of their deadlines.',
  },
  old.isTimeDue &&
    !now.isTimeDue && {
      one: `Its deadline is still at ${old.hours ?? ''}.`,
      several: 'keep the times of their deadlines.',
    },
  !old.ownDay &&
    old.title !== now.title && {
      one: `Its title was ${quoteTitle(old)}.`,
      several: 'no longer have times in their titles.',
    },
];

const describeDay = (old: TimedTask, now: TimedTask, today: Day): Phrasings => [
  !old.ownDay && {
    one: 'It had no day, so it is scheduled for today.',
    several: 'had no day, so they are scheduled for today.',
  },
  old.ownDay &&
    old.ownDay < today &&
    now.ownDay === today && {
      one: `Its day, ${old.ownDay}, has passed, so it is scheduled for today.`,
      several: 'were left from earlier days, so they are scheduled for today.',
    },
  // In a day's note, a time that was given beside a deadline may have been meant for that.
  !old.hours &&
    !now.scheduled &&
    !now.isTimeDue &&
    now.due &&
    now.due !== now.ownDay && {
      one: `That time is on ${now.ownDay ?? ''}, the day of its note, and not on its deadline.`,
      several: 'have that time on the days of their notes, and not on their deadlines.',
    },
  now.ownDay &&
    now.ownDay < today &&
    !now.isTimeDue &&
    isOpen(now) && {
      one: `That time is on ${now.ownDay}, which has passed. Schedule it for another day.`,
      several: 'have that time on days that have passed.',
    },
];

function describeUnasked(old: TimedTask, now: TimedTask): Phrasings {
  if (!old.hours) return [];
  return [
    !now.hours && {
      one: `It no longer has the time ${old.hours}${now.ownDay ? '' : ', since it has no day'}.`,
      several: 'no longer have times.',
    },
    now.hours &&
      now.hours !== old.hours && {
        one: `Its time is now ${now.hours}, and was ${old.hours}.`,
        several: 'have other times now.',
      },
    now.hours === old.hours &&
      now.isTimeDue !== old.isTimeDue && {
        one: `Its time, ${old.hours}, is now that of its ${now.isTimeDue ? 'deadline' : 'planned day'}.`,
        several: 'have times that now go with other dates.',
      },
  ];
}
