import type { DailyNote } from '../../core/answers';
import type { Review } from '../../core/review';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { findDaySections } from '../../markdown/tasks/journal';
import { scanOutline, type Heading } from '../../markdown/outline/outline';
import { workLogIn } from '../../markdown/notes/work-log';
import { toTask } from './tasks';
import { getNoteText } from '../notes/note';
import type { VaultScan } from '../notes/scan';

/** An outline is what today's note has besides its tasks, with the path of the daily note before it. */
export interface DailyOutline extends DailyNote {
  headings: { text: string; line: number }[];
  checks: Task[];
  previous: string | undefined;
  /** A journal has the sections of these days in place of today's and the previous note. */
  journalDays?: { today: Day; previous: Day | undefined };
}

/** Reads today's note, and returns a function for the outline, which most requests never need. */
export async function loadDailyOutline(scan: VaultScan, today: Day): Promise<() => DailyOutline> {
  const daily = await scan.daily();
  for (const { path, code, message } of daily.problems) scan.files.report(path, code, message);
  const dailyNote = daily.findNote(today);
  scan.files.expect(dailyNote.path);
  const note = dailyNote.exists
    ? await scan.read(dailyNote.path, daily.days.get(dailyNote.path))
    : undefined;
  return () => {
    const outline = { ...dailyNote, headings: [], checks: [], previous: daily.before(today) };
    if (!note || note instanceof Refusal) return outline;
    const headings = scan.cache.headings.get(note) ?? scanOutline(getNoteText(note)).headings;
    scan.cache.headings.set(note, headings);
    const days = scan.layout.journal ? findDaySections(getNoteText(note), headings) : undefined;
    const sections = days?.filter(({ day }) => day === today);
    const previous = days
      ?.map(({ day }) => day)
      .sort()
      .findLast((day) => day < today);
    const isTodays = ({ start }: Heading): boolean =>
      sections?.some(({ heading, end }) => start >= heading.start && start < end) ?? true;
    return {
      ...outline,
      ...(days && { previous: previous && note.path, journalDays: { today, previous } }),
      headings: headings.filter(isTodays).map(({ text, line }) => ({ text, line })),
      checks: note.entries
        .filter(({ kind, day = today }) => kind === 'check' && day === today)
        .map((entry) => toTask(note, entry, scan)),
    };
  };
}

export const listChecks = (page: DailyOutline | undefined): Task[] =>
  (page?.checks ?? []).filter(({ status }) => status !== 'cancelled');

/** Gives a check in the shape that para-vault-mcp has for it. */
export const toCheck = ({ title, status, vault }: Task): Review['endOfDayChecks'][number] => ({
  label: title,
  checked: status === 'done',
  vault,
});

/** Reads the Work Log of each daily note from `first` to `last`. */
export async function readWorkLogs(
  scan: VaultScan,
  first: Day,
  last: Day,
): Promise<Map<Day, string[]>> {
  const logs = new Map<Day, string[]>();
  for (const [path, day] of (await scan.daily()).days) {
    const note = day >= first && day <= last ? await scan.read(path, day) : undefined;
    if (!note || note instanceof Refusal) continue;
    logs.set(day, [...(logs.get(day) ?? []), ...workLogIn(getNoteText(note), scan.syntax)]);
  }
  const journal =
    scan.layout.journal === undefined ? '' : ((await scan.text(scan.layout.journal)) ?? '');
  for (const { day, heading, end } of findDaySections(journal, scanOutline(journal).headings))
    if (day >= first && day <= last)
      logs.set(day, workLogIn(journal.slice(heading.start, end), scan.syntax));
  return logs;
}
