import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { addItem, type Addition } from '../../markdown/edit/additions';
import { findFirstDay } from '../../markdown/fields/recurrence';
import type { Plan } from '../../sources/contract/plan';
import { toTask } from '../tasks/tasks';
import { findDestination } from './destination';
import type { Destination, Draft } from './draft';

const VERBS = { tasks: 'Added to', captures: 'Captured in', workLog: 'Logged in' };

export async function planAddition(draft: Draft, addition: Addition): Promise<Plan> {
  const { scan, clock } = draft;
  const usual = (addition.section === 'tasks' && scan.layout.listNote) || 'today';
  const destination = await findDestination(addition.to ?? usual, draft);
  const ready = await draft.openDestination(destination);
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
    throw refuseWrite('invalid', 'That text has only fields and no title.');
  if (entry?.flaw) throw refuseWrite('invalid', entry.flaw);
  if (entry?.kind === 'check')
    draft.notices.push('That section holds End-of-Day checks, so no list will show it.');
  const tasks = entry ? [{ after: toTask(note, entry, scan) }] : [];
  const message = `${VERBS[addition.section]} ${destination.name}`;
  return draft.toPlan({ message, path: note.path, line, tasks });
}

/** A task needs a date of its own if it repeats, or if its note is for a whole week or month. */
function chooseScheduled(
  { scheduled, due, repeat }: Addition,
  { day, dayWithin }: Destination,
  clock: Clock,
): Day | undefined {
  if (scheduled !== undefined || due !== undefined || !repeat) return scheduled ?? dayWithin;
  const first = findFirstDay(repeat.rule, dayWithin ?? (day && day > clock.day ? day : clock.day));
  if (!first) throw refuseWrite('invalid', `No day is "${repeat.rule}".`);
  return first;
}

export async function planDailyNote(draft: Draft): Promise<Plan> {
  const destination = await findDestination('today', draft);
  const { path, text } = await draft.openDestination(destination);
  const inExisting = text === destination.text ? `${path} exists` : `Added today to ${path}`;
  return draft.toPlan({ message: destination.isNew ? `Created ${path}` : inExisting, path });
}
