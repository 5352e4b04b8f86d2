import { talliesOf } from '../../../core/anytime';
import { dayFinder } from '../../../core/clock';
import { groupBy } from '../../../core/collections';
import { addDays, hasCome, isAhead, type Day } from '../../../core/day';
import {
  upcomingTest,
  type AnytimeItem,
  type AnytimeTally,
  type Candidate,
  type Lists,
  type Mark,
  type MarkedCandidate,
} from '../../../core/lists';
import { once } from '../../../core/once';
import { isFinished, upcomingDay, type Task } from '../../../core/task';
import { shorten } from '../../../core/words';
import { isArchived } from '../../../disk/paths';
import { isTask, isWork, type Entry } from '../../../markdown/entry';
import { linesUnder } from '../../../markdown/outline';
import { idFrom } from '../identity/ids';
import { noteDayOf, textOf, type Note, type NoteEntry } from '../scanning/notes';
import type { Contents } from './contents';
import { LeftOutRules } from './left-out';
import { finishedIn } from './logbook';
import { aliasesOf, noteAsTask, projectOf, toCandidate, type NoteTasks } from './tasks';

export interface VaultLists extends Lists {
  upcoming: Task[];
  anytime(): AnytimeItem[];
  anytimeTallies: AnytimeTally[];
  marked(): MarkedCandidate[];
  aliased(): Candidate[];
  markers(): Task[];
  firstTaskOf(note: Note): Entry | undefined;
}

/** Sorts a vault's entries into the day's lists. It is pure: the same notes serve for any day. */
export function listsFor(today: Day, contents: Contents, tasks: NoteTasks): VaultLists {
  const { notes, inboxNotes } = contents;
  const dayOf = dayFinder(contents.calendar);
  const oldestCarried = addDays(today, -contents.carryOverDays);
  const isUpcoming = upcomingTest(today);
  const rules = new LeftOutRules(contents, today);
  const candidateOf = ({ note, entry }: NoteEntry): Candidate =>
    toCandidate(tasks.of(note, entry), note, entry);
  const marked: (NoteEntry & { marks: readonly Mark[] })[] = [];
  const aliased: NoteEntry[] = [];
  const markers: NoteEntry[] = [];
  const upcomingAliases = new Set<string>();
  /** Lines that are one item come up once on a day. */
  const upcomingOnDays = new Set<string>();
  const unlisted: AnytimeItem[] = [];
  const lists: Lists & Pick<VaultLists, 'upcoming'> = {
    today: [],
    inbox: inboxNotes.map((note) => ({
      task: noteAsTask(note),
      body: note.text,
      leftOut: isArchived(note.path) ? 'archived' : undefined,
      waitingSince: dayOf(note.modifiedAt),
    })),
    logbook: finishedIn(contents, tasks, today, today)[0]?.logbook ?? [],
    upcoming: [],
  };

  // Today's own note leads, since it is the plan that the user has in mind. The week's and the month's lead Anytime.
  const periodOf = contents.currentPeriodFinder(today);
  const byPlace = groupBy(notes, ({ day, path }) =>
    day === today ? 'day' : day ? undefined : periodOf(path),
  );
  for (const [period, note] of (['day', 'week', 'month', undefined] as const).flatMap((place) =>
    (byPlace.get(place) ?? []).map((each) => [place, each] as const),
  )) {
    const isInboxList = contents.isInboxList(note.path);
    const project = projectOf(note.path, tasks.projectsFolder);
    const isNoteArchived = contents.isArchived(note.path);
    const verdicts = rules.verdictsOf(note);
    let index = 0;
    for (const entry of note.entries) {
      const day = entry.day ?? note.day;
      const isInArchive = isNoteArchived || (entry.extras?.isArchived ?? false);
      const verdict = verdicts[index++];
      if (!verdict || entry.kind === 'check' || isFinished(entry)) continue;
      if (verdict.reason === 'marker') markers.push({ note, entry });
      // A habit that was missed has lapsed: each day's note has its own.
      const isHabit = day !== undefined && contents.isHabit(entry, day);
      if (isHabit && day !== today) continue;

      const { reason, marks } = verdict;
      const isCarried = day !== undefined && day < today && !isDated(entry);
      const isOld = day !== undefined && day < oldestCarried;
      const isTooOld = isCarried && isOld;
      const isStarted = entry.status === 'in-progress' && !isOld;
      const list = isStarted
        ? 'today'
        : isTooOld
          ? undefined
          : listOf(entry, day, isInboxList, today);
      const isLive = isWork(entry) && reason !== 'superseded';
      const aliases = aliasesOf(entry);
      if (isLive && marks.length > 0 && !isInArchive) marked.push({ note, entry, marks });
      if (isLive && aliases.length > 0) aliased.push({ note, entry });

      const isSoon = isLive && isTask(entry) && isUpcoming(entry);
      const inactiveStatus = isSoon || list ? contents.inactiveStatusOf(project) : undefined;
      if (isSoon && !isInArchive && !inactiveStatus) {
        const keys = aliases.map((alias) => `${upcomingDay(entry, today)} ${alias}`);
        if (!keys.some((key) => upcomingOnDays.has(key)))
          lists.upcoming.push(tasks.of(note, entry));
        for (const key of keys) upcomingOnDays.add(key);
        for (const alias of aliases) upcomingAliases.add(alias);
      } else if (isLive && !list) {
        const hold = reason ?? marks[0] ?? (isAhead(day, today) ? 'not-started' : undefined);
        unlisted.push({
          source: 'vault',
          path: note.path,
          project: entry.extras?.project ?? project,
          period: period === 'day' ? undefined : period,
          facts: entry,
          aliases,
          hold,
          isTooOld,
          isOldCapture: isTooOld && entry.section === 'captures' && !hold,
          candidate: () => candidateOf({ note, entry }),
        });
      }
      if (!list) continue;

      const task = { ...tasks.of(note, entry) };
      if (isHabit) task.habit = true;
      if (isCarried && list === 'today') task.carriedFrom = day;
      lists[list].push({
        ...toCandidate(task, note, entry),
        body: list === 'inbox' ? linesUnder(textOf(note), entry.item) : undefined,
        leftOut: reason ?? (inactiveStatus ? 'inactive-project' : undefined),
        because: reason
          ? rules.because(note, entry, verdict)
          : inactiveStatus && `${project ?? ''} is ${shorten(inactiveStatus, 40)}`,
        planned: day === today && entry.section !== 'captures',
        waitingSince:
          list === 'inbox' ? (entry.created ?? day ?? dayOf(note.modifiedAt)) : undefined,
      });
    }
  }
  for (const candidate of filteredOn(today, contents, tasks)) lists.today.push(candidate);
  const anytime = unlisted.filter(
    ({ aliases }) => !aliases?.some((alias) => upcomingAliases.has(alias)),
  );
  return {
    ...lists,
    anytime: () => anytime,
    anytimeTallies: talliesOf(anytime),
    marked: once(() => marked.map((line) => ({ ...candidateOf(line), marks: line.marks }))),
    aliased: once(() => aliased.map(candidateOf)),
    markers: () => markers.map(({ note, entry }) => tasks.of(note, entry)),
    firstTaskOf: (note) => rules.firstTaskOf(note),
  };
}

/** What would be in Today but for Obsidian's settings, which must not pass for an empty day. */
function filteredOn(
  today: Day,
  { notes, filteredNotes, syntax }: Contents,
  tasks: NoteTasks,
): Candidate[] {
  const hidden = (note: Note, entries: Entry[], because: string): Candidate[] =>
    entries.map((entry) => {
      const task = tasks.of(note, entry);
      // Its id is of no task that can be changed, and must not be that of one.
      return {
        task: {
          ...task,
          id: idFrom(note.path, `filtered ${task.id}`),
          parentId: undefined,
          filtered: true,
        },
        leftOut: 'filtered',
        because,
      };
    });
  return [
    ...notes.flatMap((note) =>
      note.filtered
        ? hidden(
            note,
            note.filtered.filter((entry) => noteDayOf({ note, entry }) === today),
            `lacks ${syntax.globalFilter}`,
          )
        : [],
    ),
    ...filteredNotes.flatMap((note) =>
      hidden(
        note,
        note.entries.filter(
          (entry) => isWork(entry) && hasDayCome(entry, today) && !isAhead(entry.scheduled, today),
        ),
        'in an excluded file',
      ),
    ),
  ];
}

/** The list that an unfinished entry is a candidate for, if its note is not too old. */
function listOf(
  entry: Entry,
  day: Day | undefined,
  isInboxList: boolean,
  today: Day,
): 'today' | 'inbox' | undefined {
  const isCaptured = entry.section === 'captures';
  if (hasDayCome(entry, today)) return 'today';
  if (day === today && !isCaptured) return 'today';
  if (hasCome(day, today) && !isDated(entry)) return isCaptured ? 'inbox' : 'today';
  return isInboxList ? 'inbox' : undefined;
}

/** A plain capture is not a task yet, so a date on it does not take it out of the Inbox. An icon bullet's date can only be its note's name. */
const takesDates = (entry: Entry): boolean => isTask(entry) && !entry.isMarker;

const isDated = (entry: Entry): boolean =>
  takesDates(entry) && (entry.due ?? entry.scheduled) !== undefined;

const hasDayCome = (entry: Entry, today: Day): boolean =>
  takesDates(entry) && (hasCome(entry.due, today) || hasCome(entry.scheduled, today));
