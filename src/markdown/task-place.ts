// Where a note keeps its tasks, whatever the heading's language or markup.
import type { Entry } from './entry';
import { parseNote } from './note';
import { scanOutline, type Heading, type ItemSpan, type Outline } from './outline';
import { placeFinder } from './place';
import { bareName, isTopLevel } from './sections';
import type { Syntax } from './syntax';

/** Headings whose tasks are not the ones in hand, so that a new one would be overlooked there. */
export const SET_ASIDE =
  /\b(?:waiting|someday|later|done|completed?|finished|archived?|log|history|tomorrow|yesterday|blocked|delegated|erledigt|warten)\b/i;
const ROUTINES =
  /h[aá]bit|abitudin|gewohnheit|привычк|ro?utin|ritual|gratitude|grateful|tracker|ルーティン|習慣|습관|习惯/i;
/** For a note that has no task to go by. */
const TASKS =
  /^(?:todays?|my|daily)?(?:to ?dos?|tasks?|nextactions|actionitems|aufgaben|tareas|tâches|tarefas|attività|taken|zadania|задачи|タスク|任务|待办|할일)(?:list|today)?$/;

/** What the vault's other notes say. */
export interface TaskHabits {
  isHabit: (entry: Entry) => boolean;
  /** The line of the heading that recent notes keep their tasks under. Empty if that is none. */
  usualHeading: () => string | undefined;
}

export const NO_HABITS: TaskHabits = { isHabit: () => false, usualHeading: () => undefined };

interface TaskList {
  heading: Heading | undefined;
  /** Its last top-level task, or the empty checkbox that a template left for one. */
  last: ItemSpan;
  size: number;
}

/** A note's outline in which a line that is all bold, as `**Waiting**` is, counts as the lowest heading. */
export function outlineWithLabels(note: string): Outline {
  const outline = scanOutline(note);
  const labels = [...note.matchAll(/^(\*\*|__)([^*_\r\n]{1,80})\1:?[ \t]*$/gm)];
  if (labels.length === 0) return outline;
  let [line, counted] = [1, 0];
  const headings = labels.map(({ 0: whole, 2: text = '', index: start }): Heading => {
    line += note.slice(counted, start).match(/\r\n?|\n/g)?.length ?? 0;
    counted = start;
    return { line, start, end: start + whole.length, level: 7, text, bullet: undefined };
  });
  return {
    ...outline,
    headings: [...outline.headings, ...headings].sort((a, b) => a.start - b.start),
  };
}

/** A note's lists of the tasks in hand, one for each heading, in the note's order. */
export function taskListsOf(
  note: string,
  outline: Outline,
  syntax: Syntax,
  isHabit: TaskHabits['isHabit'],
): TaskList[] {
  const { entries, filtered = [] } = parseNote(note, { syntax, isDaily: true }, outline);
  const byLine = new Map([...entries, ...filtered].map((entry) => [entry.item.line, entry]));
  const lists = new Map<Heading | undefined, TaskList>();
  const placeOf = placeFinder(note, outline);
  let above = 0;
  for (const item of outline.items) {
    while ((outline.headings[above]?.line ?? Infinity) < item.line) above++;
    const entry = byLine.get(item.line);
    const isBlank = /^(?:\[ ?\]|TODO|LATER)\s*$/.test(note.slice(item.contentStart, item.end));
    const isInHand = entry
      ? entry.kind === 'task' &&
        !entry.isMarker &&
        (entry.section ?? 'tasks') === 'tasks' &&
        !isHabit(entry)
      : isBlank;
    const { heading: name, outer } = placeOf(item);
    if (!isInHand || !isTopLevel(item) || SET_ASIDE.test(name) || ROUTINES.test(name + outer))
      continue;
    const heading = outline.headings[above - 1];
    // A bullet after an outliner's heading is under it only if it is nested.
    const owner = heading?.bullet && item.parent !== heading.bullet ? undefined : heading;
    lists.set(owner, { heading: owner, last: item, size: (lists.get(owner)?.size ?? 0) + 1 });
  }
  return [...lists.values()];
}

export const isTasksHeading = ({ text }: Heading): boolean => TASKS.test(bareName(text));

/** The one that is named for tasks, or else the longest. */
export const mainList = (lists: TaskList[]): TaskList | undefined =>
  lists.find(({ heading }) => heading && isTasksHeading(heading)) ??
  lists.toSorted((a, b) => b.size - a.size)[0];

/** As `TaskHabits.usualHeading`, for one note. A heading with a date in it is that note's title. */
export function tasksHeadingOf(
  note: string,
  syntax: Syntax,
  isHabit: TaskHabits['isHabit'],
): string | undefined {
  const list = mainList(taskListsOf(note, outlineWithLabels(note), syntax, isHabit));
  const { heading } = list ?? {};
  return (
    list &&
    (heading && !/\d\d/.test(heading.text.replace(/<[^<>]*>/g, ''))
      ? note.slice(heading.start, heading.end)
      : '')
  );
}
