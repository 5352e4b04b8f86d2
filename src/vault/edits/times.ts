// This file looks after what a whole change does to its tasks' times.
import { groupBy } from '../../core/collections';
import type { Day } from '../../core/day';
import { formatHours, scheduledDayIn, type Edit, type Hours } from '../../core/edit';
import type { Effect } from '../../core/notices';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { editEntries } from '../../markdown/edit/edits';
import { keepDeadlineTime } from '../../markdown/edit/time-edits';
import type { Entry } from '../../markdown/tasks/entry';
import { inOrder } from '../../markdown/text/splice';
import { getNoteDay } from '../notes/note';
import type { Draft, DraftLine, DraftNote } from './draft';

const hasBlock = ({ time, isTimeDue }: Entry): boolean => time !== undefined && !isTimeDue;

/** Lists each line with what it has become, by the note that it is now in. */
const pairByNote = (
  lines: DraftLine[],
  draft: Draft,
): Map<DraftNote, Record<'before' | 'after', DraftLine>[]> =>
  groupBy(
    lines.flatMap((before) => {
      const after = draft.findLatest(before);
      return after && after.entry.kind !== 'file' ? { before, after } : [];
    }),
    ({ after }) => after.note,
  );

/** Gives a task that has just been added its time. */
export function setNewTime(line: DraftLine, hours: Hours, draft: Draft): void {
  const { note, entry } = line;
  const [edit, today] = [{ kind: 'time', hours } as const, draft.clock.day];
  const context = { syntax: draft.scan.syntax, today, noteDay: note.day };
  draft.revise(note, editEntries(note.text, [entry], edit, context));
  keepDeadlineTimes([line], draft);
  draft.notices.push(...describeTimeEffects(line, draft.findLatest(line) ?? line, [edit], today));
}

/** A block may have taken the place where a deadline's time stood, which is then written with its date. */
export function keepDeadlineTimes(lines: DraftLine[], draft: Draft): void {
  for (const [note, pairs] of pairByNote(lines, draft)) {
    const splices = pairs.flatMap(({ before: { entry: old }, after: { entry } }) =>
      old.isTimeDue && old.time && hasBlock(entry)
        ? keepDeadlineTime(note.text, entry, old.time, draft.scan.syntax)
        : [],
    );
    draft.revise(note, inOrder(splices));
  }
}

/** A timed task that leaves the note of today or a later day, for a note of no day, takes its day along. */
export function keepBlockDays(moved: DraftLine[], draft: Draft): void {
  const [{ syntax }, today] = [draft.scan, draft.clock.day];
  for (const [note, pairs] of pairByNote(moved, draft)) {
    const splices = pairs.flatMap(({ before, after }) => {
      const { entry } = before;
      const day = entry.scheduled ? undefined : getNoteDay(before);
      if (!day || day < today || getNoteDay(after) || !hasBlock(entry) || !isOpen(entry)) return [];
      draft.notices.push({
        subject: quoteTitle(entry),
        one: `It has a time, so it stays scheduled for ${day}.`,
        several: 'have times, so they stay scheduled for their days.',
      });
      const edit = { kind: 'date', name: 'scheduled', day } as const;
      return editEntries(note.text, [after.entry], edit, { syntax, today, noteDay: day });
    });
    draft.revise(note, inOrder(splices));
  }
}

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
            one: `Its time is now ${is}${asked ? ', from its deadline or its reminder' : ''}.`,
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
