import { parseId, qualifyId } from '../../core/address';
import type { Problem } from '../../core/answers';
import { dayFinder } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { isAhead, type Day } from '../../core/day';
import {
  upcomingTest,
  type AnytimeItem,
  type Candidate,
  type Lists,
  type Mark,
  type MarkedCandidate,
  type Reason,
} from '../../core/lists';
import { once } from '../../core/once';
import { upcomingDay, type Task } from '../../core/task';
import { shorten } from '../../core/words';
import { folded, isArchived } from '../../disk/paths';
import { isWork, type Entry } from '../../markdown/tasks/entry';
import { linesUnder, scanOutline } from '../../markdown/outline/outline';
import { idFrom } from './ids';
import { noteDayOf, textOf, type Note, type NoteEntry } from '../notes/notes';
import type { Contents } from './contents';
import { LeftOutRules } from './left-out';
import { finishedIn } from './logbook';
import { hasDayCome, placementFinder } from './placement';
import { aliasesOf, noteAsTask, projectOf, toCandidate, type NoteTasks } from './tasks';

export interface VaultLists extends Lists {
  upcoming: Candidate[];
  anytime: AnytimeItem[];
  marked(): MarkedCandidate[];
  markers(): Task[];
  /** Tasks that wait for each other. */
  circles: Problem[];
  firstTaskOf(note: Note): Entry | undefined;
}

/** Sorts a vault's entries into the day's lists. It is pure: the same notes serve for any day. */
export function listsFor(today: Day, contents: Contents, tasks: NoteTasks): VaultLists {
  const { notes, inboxNotes } = contents;
  const dayOf = dayFinder(contents.calendar);
  const placeAll = placementFinder(contents, today);
  const isUpcoming = upcomingTest(today);
  const rules = new LeftOutRules(contents, today);
  const candidateOf = ({ note, entry }: NoteEntry): Candidate =>
    toCandidate(tasks.of(note, entry), note, entry);
  const marked: (NoteEntry & { marks: readonly Mark[] })[] = [];
  const markers: NoteEntry[] = [];
  const unlisted: AnytimeItem[] = [];
  const lists: Lists & Pick<VaultLists, 'upcoming'> = {
    today: [],
    inbox: inboxNotes.map((note) => ({
      task: noteAsTask(note, tasks),
      body: note.text,
      leftOut: findInboxReason(note),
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
    const project = projectOf(note.path, tasks.projectsFolder);
    const isNoteArchived = contents.isArchived(note.path);
    const verdicts = rules.verdictsOf(note);
    const placements = placeAll(note, verdicts);
    let index = 0;
    for (const entry of note.entries) {
      const day = entry.day ?? note.day;
      const isInArchive = isNoteArchived || entry.extras?.isArchived || entry.extras?.isInDoneLane;
      const verdict = verdicts[index];
      const placement = placements[index++];
      if (!verdict || !placement || entry.kind === 'check') continue;
      if (verdict.reason === 'marker') markers.push({ note, entry });
      // A habit that was missed has lapsed: each day's note has its own.
      const isHabit = day !== undefined && contents.isHabit(entry, day);
      if (isHabit && day !== today) continue;

      const { reason, marks } = verdict;
      const { list, carriedFrom, isPlanned, isTooOld, isEarly, isLeftRunning } = placement;
      const isLive = isWork(entry) && reason !== 'superseded';
      const aliases = aliasesOf(entry, tasks.label);
      if (isLive && marks.length > 0 && !isInArchive) marked.push({ note, entry, marks });

      const ownDay = upcomingDay(entry, today);
      const comesUpOn = isHabit ? ownDay : placement.comesUpOn;
      const isSoon =
        isLive && comesUpOn !== undefined && isUpcoming({ comesUpOn, due: placement.due });
      const inactiveStatus = isSoon || list ? contents.inactiveStatusOf(project) : undefined;
      if (isSoon && !isInArchive && !inactiveStatus) {
        const task = { ...tasks.of(note, entry), ...(comesUpOn !== ownDay && { comesUpOn }) };
        lists.upcoming.push({ task, aliases });
      } else if (isLive && !list) {
        const hold = reason ?? marks[0] ?? (isEarly ? 'not-started' : undefined);
        unlisted.push({
          source: 'vault',
          vault: tasks.label,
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
      if (carriedFrom && list === 'today') task.carriedFrom = carriedFrom;
      lists[list].push({
        ...toCandidate(task, note, entry),
        body: list === 'inbox' ? linesUnder(textOf(note), entry.item) : undefined,
        leftOut:
          reason ??
          (inactiveStatus ? 'inactive-project' : isLeftRunning ? 'left-running' : undefined),
        because: reason
          ? rules.because(note, entry, verdict)
          : inactiveStatus && `${project ?? ''} is ${shorten(inactiveStatus, 40)}`,
        planned: isPlanned,
        waitingSince:
          list === 'inbox' ? (entry.created ?? day ?? dayOf(note.modifiedAt)) : undefined,
      });
    }
  }
  for (const candidate of filteredOn(today, contents, tasks)) lists.today.push(candidate);
  return {
    ...lists,
    anytime: unlisted,
    marked: once(() => marked.map((line) => ({ ...candidateOf(line), marks: line.marks }))),
    markers: () => markers.map(({ note, entry }) => tasks.of(note, entry)),
    circles: rules.findCircles(),
    firstTaskOf: (note) => rules.firstTaskOf(note),
  };
}

/** Folder-note plugins describe a folder in a note of its own name. One that holds a list may hold captures, so it stays. */
function findInboxReason({ path, text }: Note): Reason | undefined {
  if (isArchived(path)) return 'archived';
  const [name, folder = ''] = path.split('/').reverse();
  const isFolderNote = text && folded(name) === folded(`${folder}.md`);
  return isFolderNote && scanOutline(text).items.length === 0 ? 'folder-note' : undefined;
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
          id: qualifyId(idFrom(note.path, `filtered ${parseId(task.id).local}`), task.vault),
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
