import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import type { ReadText } from '../../disk/writer';
import { addItem, type Addition } from '../../markdown/edit/additions';
import { findFirstDay } from '../../markdown/fields/recurrence';
import { createPlan, type Plan } from '../../sources/contract/plan';
import { toTask } from '../tasks/tasks';
import type { VaultScan } from '../notes/scan';
import { dailyNote } from './daily-note';
import { findDestination, type Destination } from './destination';
import { Draft } from './draft';

const VERBS = { tasks: 'Added to', captures: 'Captured in', workLog: 'Logged in' };

export async function planAddition(
  scan: VaultScan,
  addition: Addition,
  clock: Clock,
  read: ReadText,
): Promise<Plan> {
  const usual = (addition.section === 'tasks' && scan.layout.listNote) || 'today';
  const destination = await findDestination(addition.to ?? usual, scan, clock, read);
  const draft = new Draft(scan, read);
  const { file, day, name } = destination;
  const ready = draft.revise(await draft.openDestination(file, day), file.splices);
  const { splice, line } = addItem(
    ready.text,
    { ...addition, scheduled: chooseScheduled(addition, destination, clock) },
    scan.syntax,
    clock.day,
    destination.insertionIn(ready.text, addition.section),
  );
  const note = draft.revise(ready, [splice]);
  const entry = note.entries.find(({ item }) => item.line === line);
  if (!entry && addition.section !== 'workLog')
    throw new Refusal('That text has only fields and no title. Nothing was written.');
  if (entry?.flaw) throw new Refusal(`${entry.flaw} Nothing was written.`);
  draft.notices.push(...destination.notices);
  if (entry?.kind === 'check')
    draft.notices.push('That section holds End-of-Day checks, so no list will show it.');
  const tasks = entry ? [{ after: toTask(note, entry, scan) }] : [];
  return draft.toPlan({
    message: `${VERBS[addition.section]} ${name}`,
    path: note.path,
    line,
    tasks,
  });
}

/** A task needs a date of its own if it repeats, or if its note is for a whole week or month. */
function chooseScheduled(
  { scheduled, due, repeat }: Addition,
  { day, dayWithin }: Destination,
  clock: Clock,
): Day | undefined {
  if (scheduled !== undefined || due !== undefined || !repeat) return scheduled ?? dayWithin;
  const first = findFirstDay(repeat.rule, dayWithin ?? (day && day > clock.day ? day : clock.day));
  if (!first) throw new Refusal(`No day is "${repeat.rule}". Nothing was written.`);
  return first;
}

export async function planDailyNote(scan: VaultScan, clock: Clock, read: ReadText): Promise<Plan> {
  const { path } = (await scan.daily()).of(clock.day);
  const { file, notices } = await dailyNote({ day: clock.day, path }, scan, clock, read);
  const { isNew } = file;
  return createPlan({
    message: isNew
      ? `Created ${path}`
      : file.splices.length > 0
        ? `Added today to ${path}`
        : `${path} exists`,
    path,
    notices,
    files: [file],
  });
}
