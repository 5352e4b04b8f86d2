import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { addItem, type Addition } from '../../markdown/edit/additions';
import { insertionUnder } from '../../markdown/edit/insertion';
import type { Insertion } from '../../markdown/edit/insertion-points';
import { Nesting } from '../../markdown/edit/nesting';
import { findFirstDay } from '../../markdown/fields/recurrence';
import { findParent } from '../../markdown/tasks/entry';
import type { Plan } from '../../sources/contract/plan';
import type { TaskResolver } from '../identity/resolver';
import { getNoteDay } from '../notes/note';
import { findPlannerHeading } from '../settings/day-planner';
import { toTask } from '../tasks/tasks';
import { inferIndentStep } from './conventions';
import { addDependencies } from './dependencies';
import { findDestination } from './destination';
import type { Destination, Draft, DraftLine, DraftNote } from './draft';
import { findRelatives } from './relatives';
import { addNotes } from './task-notes';
import { setNewTime } from './times';

const VERBS = { tasks: 'Added to', captures: 'Captured in', workLog: 'Logged in' };

/** A spot is where an addition goes. */
interface Spot extends Pick<Destination, 'day' | 'dayWithin'> {
  note: DraftNote;
  insertion: Insertion;
  message: string;
}

/** An addition that has a parent, notes or tasks to wait for needs `resolver`. */
export async function planAddition(
  draft: Draft,
  addition: Addition,
  resolver?: TaskResolver,
): Promise<Plan> {
  const { scan, clock } = draft;
  const notes = resolver?.contents.notes ?? [];
  const findUsualStep = (): string => inferIndentStep(scan, notes);
  // The relatives are found first, since the new task may be a namesake of one.
  const find = async (ids: string[] = []): Promise<DraftLine[]> =>
    resolver ? findRelatives(ids, resolver, draft) : [];
  const [parent] = await find(addition.parent === undefined ? [] : [addition.parent]);
  const awaited = await find(addition.after);

  const spot = parent ? findSpotUnder(parent, findUsualStep) : await findSpot(addition, draft);
  const { splice, line } = addItem(
    spot.note.text,
    { ...addition, scheduled: chooseScheduled(addition, spot, clock) },
    scan.syntax,
    clock.day,
    spot.insertion,
  );
  const note = draft.revise(spot.note, [splice]);
  const { message } = spot;
  const entry = note.entries.find(({ item }) => item.line === line);
  if (note.events?.some((event) => event.line === line))
    draft.notices.push('It begins with a time range, so it is an event in the agenda too.');
  if (!entry && addition.section === 'workLog')
    return draft.toPlan({ message, path: note.path, line });
  if (!entry) throw refuseWrite('invalid', 'That text has only fields and no title.');
  if (entry.flaw) throw refuseWrite('invalid', entry.flaw);
  if (entry.kind === 'check')
    draft.notices.push('That section holds End-of-Day checks, so no list will show it.');
  if (parent && !isUnder({ note, entry }, draft.findLatest(parent)))
    throw refuseWrite('unsafe', `In ${note.path}, the new line would not be read as a sub-task.`);

  const findLatest = (): DraftLine => draft.findLatest({ note, entry }) ?? { note, entry };
  if (addition.hours) setNewTime({ note, entry }, addition.hours, draft);
  const timed = findLatest();
  if (addition.notes !== undefined)
    addNotes(timed.note, [timed.entry], addition.notes, draft, findUsualStep);
  if (awaited.length > 0) addDependencies([timed], awaited, notes, draft);
  const latest = findLatest();
  const tasks = [{ after: toTask(latest.note, latest.entry, scan) }];
  return draft.toPlan({ message, path: note.path, line, tasks });
}

async function findSpot({ section, to, hours }: Addition, draft: Draft): Promise<Spot> {
  const usual = (section === 'tasks' && draft.scan.layout.listNote) || 'today';
  const destination = await findDestination(to ?? usual, draft);
  const note = await draft.openDestination(destination);
  const { day, dayWithin, name } = destination;
  const planner = hours && day && findPlannerHeading(draft.scan.files);
  const insertion =
    (planner ? insertionUnder(note.text, (heading) => heading === planner) : undefined) ??
    destination.insertionIn(note.text, section);
  return { note, insertion, day, dayWithin, message: `${VERBS[section]} ${name}` };
}

function findSpotUnder({ note, entry }: DraftLine, findUsualStep: () => string): Spot {
  if (!isOpen(entry))
    throw refuseWrite('unsupported', `${quoteTitle(entry)} is ${entry.status}. Reopen it first.`);
  const insertion = new Nesting(note.text, findUsualStep).findInsertion(entry);
  const day = getNoteDay({ note, entry });
  return { note, insertion, day, message: `Added a sub-task in ${note.path}` };
}

/** A task file that repeats has two entries, and its steps are under the first. */
const isUnder = ({ note, entry }: DraftLine, parent: DraftLine | undefined): boolean =>
  findParent(note, entry)?.item.line === parent?.entry.item.line;

/** A task needs a date of its own if it repeats, or if its note is for a whole week or month. */
function chooseScheduled(
  { scheduled, due, repeat }: Addition,
  { day, dayWithin }: Spot,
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
