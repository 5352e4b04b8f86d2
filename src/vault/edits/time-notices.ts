import type { Day } from '../../core/day';
import { formatHours, scheduledDayIn, type Edit } from '../../core/edit';
import type { Effect } from '../../core/notices';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { getNoteDay } from '../notes/note';
import type { DraftLine } from './draft';

/** Describes all that a change did to a task's time besides what was asked. */
export function describeTimeEffects(
  before: DraftLine,
  after: DraftLine,
  edits: Edit[],
  today: Day,
): Effect[] {
  const [old, now] = [before.entry, after.entry];
  const asked = edits.find((edit) => edit.kind === 'time');
  const findDay = (line: DraftLine): Day | undefined =>
    line.entry.scheduled ?? getNoteDay(line) ?? line.entry.due;
  const day = findDay(after);
  const isDayAsked = edits.some((edit) => scheduledDayIn(edit) ?? edit.kind === 'move');
  const [was, is] = [old, now].map(({ time, endTime }) => time && formatHours({ time, endTime }));
  const effects = asked?.hours
    ? [
        !findDay(before) &&
          !isDayAsked &&
          now.scheduled && {
            one: 'It had no day, so it is scheduled for today.',
            several: 'had no day, so they are scheduled for today.',
          },
        old.endTime &&
          !asked.hours.endTime && {
            one: `Its end, ${old.endTime}, was cleared.`,
            several: 'had their ends cleared.',
          },
        now.isTimeDue && {
          one: `That is the time of its deadline${was && was !== is ? `, which was ${was}` : ''}. To plan the work, give a range or a scheduled day.`,
          several: 'have that as the time of their deadlines.',
        },
        old.isTimeDue &&
          !now.isTimeDue && {
            one: `Its deadline is still at ${old.time ?? ''}.`,
            several: 'keep the times of their deadlines.',
          },
        !now.isTimeDue &&
          !isDayAsked &&
          isOpen(now) &&
          day !== undefined &&
          day < today && {
            one: `That time is on ${day}, which has passed. Schedule it for another day.`,
            several: 'have that time on days that have passed.',
          },
      ]
    : [
        is &&
          (asked ? true : was !== undefined && is !== was) && {
            one: `Its time is now ${is}${asked ? ', which its line has too' : ''}.`,
            several: 'have other times now.',
          },
        !asked &&
          was &&
          !is && {
            one: `It no longer has the time ${was}${day ? '' : ', since it has no day'}.`,
            several: 'no longer have times.',
          },
        !asked &&
          is &&
          is === was &&
          old.isTimeDue !== now.isTimeDue && {
            one: `Its time, ${is}, is now that of its ${now.isTimeDue ? 'deadline' : 'planned day'}.`,
            several: 'have times that now go with other dates.',
          },
      ];
  return effects.flatMap((phrasing) => (phrasing ? { ...phrasing, subject: quoteTitle(old) } : []));
}
