import { parseId, qualifyId } from '../../core/address';
import { getOrMake, groupBy } from '../../core/collections';
import { addDays, isAhead, type Day } from '../../core/day';
import { addCounts, UPCOMING_DAYS, type Candidate, type Reason } from '../../core/lists';
import { once } from '../../core/once';
import { RecentMap } from '../../core/recent-map';
import { upcomingDay } from '../../core/task';
import { folded, isArchived } from '../../disk/paths';
import { scanOutline } from '../../markdown/outline/outline';
import { isWork, type Entry } from '../../markdown/tasks/entry';
import type { DayLists } from '../../sources/contract/source';
import { getNoteDay, type Note } from '../notes/note';
import type { VaultContents } from './contents';
import type { DayRules } from './day-rules';
import { idFrom } from './ids';
import { KeptWithNote } from './kept';
import { listFinished } from './logbook';
import { listNote, type NoteLists } from './note-lists';
import { hasDayCome } from './placement';
import { noteAsTask, toCandidate } from './tasks';

type KeptLists = RecentMap<Day, KeptWithNote<DayRules<VaultContents>, NoteLists>>;

/** Answers are about today and tomorrow, so each note's lists are kept for two days. */
export const makeKeptLists = (): KeptLists => new RecentMap(2);

/** Today's own note leads, since it is the plan that the user has in mind. The week's and the month's lead Anytime. */
const ORDER = ['day', 'week', 'month', undefined] as const;

/** Joins what each note adds to a day's lists. A note whose tasks are only counted is not visited until they are asked for. */
export function joinLists(rules: DayRules<VaultContents>, keptLists: KeptLists): DayLists {
  const { contents, today } = rules;
  const { inboxNotes, tasks } = contents;
  const kept = getOrMake(keptLists, today, () => new KeptWithNote(listNote));

  const byPlace = groupBy(contents.notes, (note) =>
    note.day === today ? 'day' : rules.findPeriod(note),
  );
  const notes = ([] as Note[]).concat(...ORDER.map((place) => byPlace.get(place) ?? []));
  const lastUpcoming = addDays(today, UPCOMING_DAYS);
  const near = new Map<Note, NoteLists>();
  const counts = { anytime: 0, tooOld: 0, oldCaptures: 0 };
  for (const note of notes) {
    if (!isOnlyCounted(note, rules, lastUpcoming)) near.set(note, kept.get(note, rules));
    else if (note.summary) addCounts(counts, note.summary.counts);
  }
  const all = once(() => notes.map((note) => near.get(note) ?? kept.get(note, rules)));
  const inboxed = inboxNotes.map((note) => ({
    task: noteAsTask(note, tasks),
    body: note.text,
    leftOut: findInboxReason(note),
    waitingSince: contents.toDay(note.modifiedAt),
  }));
  return {
    today: [...join(near.values(), 'today'), ...listFiltered(today, contents)],
    inbox: [...inboxed, ...join(near.values(), 'inbox')],
    logbook: listFinished(rules, today, today)[0]?.logbook ?? [],
    upcoming: join(near.values(), 'upcoming'),
    listLater(last) {
      const dated = notes.filter(
        (note) => near.has(note) || (note.summary && note.summary.firstDay <= last),
      );
      const lists = dated.map((note) => near.get(note) ?? kept.get(note, rules));
      return join(lists, 'later').map(({ note, entry, comesUpOn }) => {
        const task = tasks.get(note, entry);
        const isOwnDay = comesUpOn === upcomingDay(entry, today);
        return toCandidate(isOwnDay ? task : { ...task, comesUpOn }, note, entry);
      });
    },
    anytime: join(near.values(), 'anytime'),
    moreAnytime: { counts, listAll: once(() => join(all(), 'anytime')) },
    hindered: once(() =>
      join(all(), 'hindered').map(({ note, entry, hindrances }) => ({
        ...toCandidate(tasks.get(note, entry), note, entry),
        hindrances,
      })),
    ),
    markers: () => join(all(), 'markers').map(({ note, entry }) => tasks.get(note, entry)),
  };
}

/** Whether a note's summary says all that it adds to the lists: its tasks are in Anytime, and no other line bears on them. */
function isOnlyCounted({ path, day, summary }: Note, rules: DayRules, lastUpcoming: Day): boolean {
  if (!summary) return true;
  if (summary.firstDay <= lastUpcoming) return false;
  if (!day) return true;
  const { isArchived, isHabit } = rules.contents;
  const isPlain = ([name, copyName]: [string, string]): boolean =>
    !isHabit({ name, isMarker: false }, day) && !rules.copies().isNamedAfter(copyName, day);
  return day < rules.oldestCarried && !isArchived(path) && summary.open.every(isPlain);
}

/** `flatMap` would take several times as long over thousands of short lists. */
function join<Name extends keyof NoteLists>(
  all: Iterable<NoteLists>,
  name: Name,
): NoteLists[Name][number][] {
  const joined: NoteLists[Name][number][] = [];
  for (const lists of all) for (const item of lists[name]) joined.push(item);
  return joined;
}

/**
 * Folder-note plugins describe a folder in a note of its own name. A folder note that holds a list
 * may hold captures, so it stays in the Inbox.
 */
function findInboxReason({ path, text }: Note): Reason | undefined {
  if (isArchived(path)) return 'archived';
  const [name, folder = ''] = path.split('/').reverse();
  const isFolderNote = text && folded(name) === folded(`${folder}.md`);
  return isFolderNote && scanOutline(text).items.length === 0 ? 'folder-note' : undefined;
}

/** Lists what would be in Today but for Obsidian's settings, which must not pass for an empty day. */
function listFiltered(
  today: Day,
  { notes, filteredNotes, syntax, tasks }: VaultContents,
): Candidate[] {
  const hidden = (note: Note, entries: Entry[], because: string): Candidate[] =>
    entries.map((entry) => {
      const task = tasks.get(note, entry);
      // A hidden line cannot be changed, so it gets an id that no real task has. An edit by that id then finds nothing.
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
  const isDue = (entry: Entry): boolean =>
    isWork(entry) && hasDayCome(entry, today) && !isAhead(entry.scheduled, today);
  return [
    ...notes
      .filter(({ filtered }) => filtered)
      .flatMap((note) => {
        const todays = note.filtered?.filter((entry) => getNoteDay({ note, entry }) === today);
        return hidden(note, todays ?? [], `lacks ${syntax.globalFilter}`);
      }),
    ...filteredNotes.flatMap((note) =>
      hidden(note, note.entries.filter(isDue), 'in an excluded file'),
    ),
  ];
}
