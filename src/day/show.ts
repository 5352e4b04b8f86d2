import { parseId, SHORTEST_ID } from '../core/address';
import { problemInWords, type TaskDetails } from '../core/answers';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { withWholeNotes } from '../core/task-notes';
import { nameSome, shorten } from '../core/words';
import { isNamedBy } from '../sources';
import { isCheap, type Reading } from '../sources/contract/source';
import type { DayContext } from './context';
import type { DayView } from './day-view';
import { findTrace } from './owners';
import { readAll } from './read';

/** Finds one task of any source by its id, with its whole notes, its sub-tasks and what blocks it. */
export async function showTask(context: DayContext, given: string): Promise<TaskDetails> {
  const id = given.trim();
  const view = await readAll(context);
  const listed = findNamed(view, id);
  const [found, rival] = listed.length > 0 ? listed : await findUnlisted(context, view, id);
  if (!found) throw refuseUnknown(view, id);
  if (rival)
    throw new Refusal(
      'ambiguous',
      `The id ${id} could mean any of ${nameSome(listed.map((task) => task.id))}. Give one of those ids.`,
    );
  const { children = [], blockedBy = [] } = findReading(view, found)?.listRelatives?.(found) ?? {};
  const addOwner = (task: Task): Task => view.withOwner(task);
  return {
    task: await completeNotes(view, addOwner(found)),
    children: children.map(addOwner),
    blockedBy: blockedBy.map(addOwner),
    sources: view.listStatuses(),
  };
}

/** Gives a task its whole notes. If they cannot be read now, it keeps the cut ones, which say so. */
export async function completeNotes(view: DayView, task: Task): Promise<Task> {
  if (!task.notesTruncated) return task;
  const reading = findReading(view, task);
  return withWholeNotes(task, await reading?.readNotes?.(task).catch(() => undefined));
}

const findReading = ({ readings }: DayView, { source, vault }: Task): Reading | undefined =>
  readings.find(({ status }) => status.name === source && status.vault === vault);

/** The vaults are asked first, as for a write. A claim's trace finds its task under a former id too. */
function findNamed(view: DayView, id: string): Task[] {
  const trace = findTrace(view.owners, id);
  const inVaults = view.vaults.flatMap((vault) => vault.locate({ id, trace }) ?? []);
  if (inVaults.length > 0) return inVaults;
  return view.readings
    .filter(({ status }) => status.name !== 'vault')
    .flatMap((reading) => reading.tasks().filter((task) => isNamedBy(task.id, id)));
}

/** A reading lacks what was finished long ago, which a source that is cheap to ask may still have. */
async function findUnlisted({ sources }: DayContext, view: DayView, id: string): Promise<Task[]> {
  for (const [index, source] of sources.entries()) {
    const isUp = view.readings[index]?.status.state !== 'failed';
    if (source.name === 'vault' || !isCheap(source) || !isUp) continue;
    const [task] = (await source.locate([{ id }], view.clock)).tasks;
    if (task instanceof Refusal) throw task;
    if (task) return [task];
  }
  return [];
}

function refuseUnknown({ readings }: DayView, id: string): Refusal {
  // A problem with no line is about a whole note or source, which was then not read.
  const problem = readings.flatMap(({ status }) => status.problems).find(({ line }) => !line);
  const hint =
    parseId(id).local.length < SHORTEST_ID
      ? `Give at least ${SHORTEST_ID} of its characters.`
      : 'It may have been reworded, moved or deleted, or be in a source that is not open.';
  const cause = problem ? `It may be in what could not be read: ${problemInWords(problem)}` : hint;
  return new Refusal('not-found', `No task has the id ${shorten(id, 60)}. ${cause}`);
}
