import type { DailyNote, Review } from '../../core/answers';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { findDaySections } from '../../markdown/tasks/journal';
import { scanOutline, type Heading } from '../../markdown/outline/outline';
import { workLogIn } from '../../markdown/notes/work-log';
import { toTask } from './tasks';
import { getNoteText } from '../notes/note';
import type { VaultScan } from '../notes/scan';

const LARGEST_BODY = 128 * 1024;

/** An outline is what today's note has besides its tasks, with the path of the daily note before it. */
export interface DailyOutline extends DailyNote {
  headings: { text: string; line: number }[];
  checks: Task[];
  previous: string | undefined;
}

/** A body is a note's text as an agent gets it, since an agent could not be relied on to read a path afresh. */
export interface Body {
  content: string;
  truncated: boolean;
  totalBytes: number;
  error?: string;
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
    const sections = scan.layout.journal
      ? findDaySections(getNoteText(note), headings).filter(({ day }) => day === today)
      : undefined;
    const isTodays = ({ start }: Heading): boolean =>
      sections?.some(({ heading, end }) => start >= heading.start && start < end) ?? true;
    return {
      ...outline,
      headings: headings.filter(isTodays).map(({ text, line }) => ({ text, line })),
      checks: note.entries
        .filter(({ kind, day = today }) => kind === 'check' && day === today)
        .map((entry) => toTask(note, entry, scan)),
    };
  };
}

export const listChecks = (page: DailyOutline | undefined): Review['endOfDayChecks'] =>
  (page?.checks ?? [])
    .filter(({ status }) => status !== 'cancelled')
    .map(({ title, status }) => ({ label: title, checked: status === 'done' }));

/** para-vault-mcp gives the texts of today's and the previous daily note under these names. */
export interface DailyBodies {
  previousDailyNotePath?: string | undefined;
  dailyNoteBody?: Body | undefined;
  previousDailyNoteBody?: Body | undefined;
}

export async function readDailyBodies(
  scan: VaultScan,
  { path, exists, previous }: DailyOutline,
  wanted = { today: true, previous: true },
): Promise<DailyBodies> {
  return {
    previousDailyNotePath: previous,
    dailyNoteBody: wanted.today && exists ? await readBody(scan, path) : undefined,
    previousDailyNoteBody: wanted.previous && previous ? await readBody(scan, previous) : undefined,
  };
}

export async function readBody(scan: VaultScan, path: string): Promise<Body> {
  const note = await scan.read(path, (await scan.daily()).days.get(path));
  if (note instanceof Refusal)
    return { content: '', truncated: false, totalBytes: 0, error: note.message };
  return toBody(getNoteText(note));
}

export function toBody(text: string): Body {
  const bytes = Buffer.from(text);
  let end = Math.min(bytes.length, LARGEST_BODY);
  // UTF-8 continues a character with bytes of the form 10xxxxxx.
  while (((bytes[end] ?? 0) & 0xc0) === 0x80) end--;
  return {
    content: bytes.toString('utf8', 0, end),
    truncated: end < bytes.length,
    totalBytes: bytes.length,
  };
}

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
