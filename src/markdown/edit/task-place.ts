// This file chooses the list that a new task joins.
import { preferring } from '../../core/collections';
import { isOpen } from '../../core/task';
import { invitesTasks, readMeaning, type HeadingMeaning } from './heading-words';
import { buildHeadingReader } from '../tasks/sections';
import type { Section, Syntax } from '../fields/syntax';
import type { Evidence, Usage } from './task-habits';
import { outwardFrom, type TaskList } from '../notes/task-lists';

/** A list counts as usual only if this many notes have it, since what one note does may be a one-off. */
const SEVERAL_NOTES = 2;
/** A list in which a task is finished less often than once in this many copies is standing still. */
const COPIES_PER_FINISH = 10;
/** Each list of the note is compared with at most this many of the recent notes' commonest lists. */
const MOST_COMPARED = 30;

/** A Work Log records what was done, so it takes a task only where it has open ones. */
const SECTION_MEANINGS: Record<Section, HeadingMeaning> = {
  tasks: 'tasks',
  workLog: 'finished',
  captures: 'setAside',
  endOfDay: 'setAside',
};

/** A judged list has all that speaks for and against putting a new task in it. */
interface JudgedList {
  list: TaskList;
  usage: Usage | undefined;
  /** The meaning of the list's own label comes first, and then those of the labels further out. */
  meanings: (HeadingMeaning | undefined)[];
  hasOwnTasks: boolean;
  hasOpenTasks: boolean;
  /** The list has open tasks, or is the day's own list with all of them finished. */
  isInUse: boolean;
  /** Several recent notes keep tasks in the list, or the template leaves room for them there. */
  isUsual: boolean;
  /** The list is a usual place for tasks, or is named for them, or has some besides routines. */
  isForTasks: boolean;
}

/** A task joins a list of the note, or else starts one under the heading that a recent note has. */
export type TaskPlace = { list: TaskList } | { model: Usage['latest'] };

export function chooseTaskPlace(
  lists: TaskList[],
  evidence: Evidence,
  syntax: Syntax,
): TaskPlace | undefined {
  const judge = buildJudge(evidence, syntax);
  const isAllowed = allowedBy(evidence, syntax);
  const here = lists.filter(isAllowed).map(judge).filter(mayTakeTasks);
  const recent = [...evidence.usage.values()]
    .sort((a, b) => b.seen - a.seen)
    .slice(0, MOST_COMPARED)
    .map(({ latest }) => judge(latest.list))
    .filter(mayTakeTasks);
  const isPutOff = (each: JudgedList): boolean =>
    each.meanings.includes('anotherTime') || recent.some((other) => isIdleBeside(each, other));

  const best = chooseBest(here.filter((each) => each.isForTasks && !isPutOff(each)));
  if (best) return { list: best.list };
  if (syntax.isLogseq || syntax.isTasksSectionChosen) return undefined;
  const usual = chooseBest(
    recent.filter(
      (each) => isRegular(each.usage?.seen, evidence) && isHeading(each.list) && !isPutOff(each),
    ),
  );
  if (usual?.usage) return { model: usual.usage.latest };
  // A note fresh from its template has no tasks but the template's.
  const last = chooseBest(preferring(here, (each) => !isPutOff(each)));
  return last && { list: last.list };
}

/**
 * Chooses the last list that is in use, since a note that is not a day's keeps tasks in the order
 * in which they came up.
 */
export function chooseLastList(
  lists: TaskList[],
  evidence: Evidence,
  syntax: Syntax,
): TaskList | undefined {
  const judge = buildJudge(evidence, syntax);
  const inHand = lists
    .filter(({ label, last }) => last && !label?.bullet && !label?.isCallout)
    .map(judge)
    .filter((each) => mayTakeTasks(each) && !each.meanings.includes('anotherTime'));
  const open = preferring(inHand, ({ hasOpenTasks }) => hasOpenTasks);
  return preferring(
    open,
    ({ meanings }) => meanings.includes('tasks') || meanings[0] === 'today',
  ).at(-1)?.list;
}

/** Builds the test for a list that is the section which the vault's settings name for tasks, or a part of it. */
export function buildTasksSectionTest(syntax: Syntax): (list: TaskList) => boolean {
  const readSection = buildHeadingReader(syntax);
  return (list) =>
    outwardFrom(list).some(({ label }) => label && readSection(label.text) === 'tasks');
}

/**
 * A plain bullet with tasks nested in it belongs to its own day, so it is copied to a new note only
 * if it is named for tasks.
 */
const isHeading = ({ label }: TaskList): boolean =>
  !label?.bullet || label.bullet.isHeading || invitesTasks(label.text);

/** A list must be in over a third of the notes, since a weekday's name or a weekly meeting comes back too. */
const isRegular = (notes: number | undefined, { notesWithTasks }: Evidence): boolean =>
  notes !== undefined && notes >= SEVERAL_NOTES && notes * 3 > notesWithTasks;

/**
 * A task under a bullet would read as a part of that bullet's topic, so only a bullet that is there
 * for tasks may take one.
 */
function allowedBy(evidence: Evidence, syntax: Syntax): (list: TaskList) => boolean {
  const { usage, template } = evidence;
  if (syntax.isTasksSectionChosen) return buildTasksSectionTest(syntax);
  return ({ label, key, outer }) => {
    if (!label || !(label.bullet ?? syntax.isLogseq)) return true;
    const isNamed = invitesTasks(label.text);
    const isUsed = isRegular(usage.get(key)?.notes, evidence);
    if (isNamed && !outer && !syntax.isLogseq) return true;
    const inTemplate = key === '' ? undefined : template.get(key);
    if (inTemplate) return isNamed || isUsed || inTemplate.last !== undefined;
    return !syntax.isLogseq && (isUsed || label.bullet?.isHeading === true);
  };
}

function buildJudge(evidence: Evidence, syntax: Syntax): (list: TaskList) => JudgedList {
  const { usage, template, isRoutine, notesWithTasks } = evidence;
  const readSection = buildHeadingReader(syntax);
  const known = new Map<TaskList, HeadingMeaning | undefined>();
  const findMeaning = (list: TaskList): HeadingMeaning | undefined => {
    if (!list.label || known.has(list)) return known.get(list);
    const section = readSection(list.label.text);
    const meaning = section && SECTION_MEANINGS[section];
    return known.set(list, meaning ?? readMeaning(list.label.text)).get(list);
  };
  return (list) => {
    const { key, label, hasBlank } = list;
    const used = usage.get(key);
    const own = list.tasks.filter((task) => !isRoutine(task));
    const meanings = outwardFrom(list).map(findMeaning);
    const isNamed = meanings[0] === 'tasks' || (label !== undefined && invitesTasks(label.text));
    const inTemplate = template.get(key);
    // Nearly every note has a title or a start, which is a list only while it has tasks.
    const isUsual =
      (key !== '' || list.last !== undefined) &&
      (isRegular(used?.notes, evidence) ||
        (inTemplate !== undefined && (inTemplate.hasBlank || (isNamed && notesWithTasks === 0))));
    return {
      list,
      usage: used,
      meanings,
      hasOwnTasks: own.length > 0,
      hasOpenTasks: own.some(isOpen),
      isInUse: own.some(isOpen) || (own.length > 0 && isNamed && !list.outer),
      isUsual,
      isForTasks:
        isUsual || isNamed || hasBlank || own.length > 0 || (key !== '' && used !== undefined),
    };
  };
}

/** A heading such as "Get done" sounds like a list of finished tasks, and its open tasks show that it is not. */
const mayTakeTasks = ({ list, meanings, isForTasks, hasOpenTasks }: JudgedList): boolean =>
  (isForTasks || list.last !== undefined) &&
  !meanings.includes('setAside') &&
  (hasOpenTasks || list.hasBlank || !meanings.includes('finished'));

/**
 * Says whether a list is a backlog: its tasks are copied from day to day or sit there, while those
 * of another list that is used as often come and go.
 */
function isIdleBeside({ usage: own, meanings }: JudgedList, other: JudgedList): boolean {
  const { usage } = other;
  if (!own || !usage || meanings[0] === 'today' || other.meanings.includes('anotherTime'))
    return false;
  const isIdle = ({ finished, copied }: Usage): boolean => finished * COPIES_PER_FINISH <= copied;
  if (!isIdle(own) || usage.notes * 2 < own.notes) return false;
  return own.copied > 0
    ? !isIdle(usage) || usage.copied === 0
    : own.notes >= SEVERAL_NOTES && !isIdle(usage);
}

/**
 * Each merit decides only among the lists that are equal in all the merits before it. A tie goes to
 * the first list in the note.
 */
const MERITS: ((judged: JudgedList) => boolean | number)[] = [
  ({ isInUse, list }) => isInUse || list.hasBlank,
  ({ isUsual }) => isUsual,
  ({ isInUse }) => isInUse,
  ({ usage }) => usage?.finished ?? 0,
  ({ meanings, hasOwnTasks }) => hasOwnTasks && meanings[0] === 'today',
  // A meeting's "Action items" are not the day's.
  ({ meanings }) => meanings.at(-1) === 'tasks',
  ({ meanings }) => meanings.includes('today'),
  ({ hasOpenTasks }) => hasOpenTasks,
  ({ hasOwnTasks }) => hasOwnTasks,
  ({ usage }) => usage?.notes ?? 0,
];

const chooseBest = (lists: JudgedList[]): JudgedList | undefined =>
  MERITS.reduce((left, merit) => {
    const most = left.reduce((best, each) => Math.max(best, Number(merit(each))), 0);
    return left.filter((each) => Number(merit(each)) === most);
  }, lists)[0];
