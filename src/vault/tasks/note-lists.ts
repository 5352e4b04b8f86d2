import type { Day } from '../../core/day';
import { isUpcoming, type AnytimeItem, type Candidate, type Hindrance } from '../../core/lists';
import { upcomingDay } from '../../core/task';
import { shorten } from '../../core/words';
import { linesUnder } from '../../markdown/outline/outline';
import { isWork } from '../../markdown/tasks/entry';
import { getNoteText, type Note, type NoteEntry } from '../notes/note';
import type { VaultContents } from './contents';
import type { DayRules } from './day-rules';
import type { Ask } from './kept';
import { NoteJudge } from './left-out';
import { placeEntries } from './placement';
import { listLineAliases, findProjectName, toCandidate } from './tasks';

export interface NoteLists extends Record<'today' | 'inbox' | 'upcoming', Candidate[]> {
  /** These entries come up after Upcoming's week. */
  later: (NoteEntry & { comesUpOn: Day })[];
  anytime: AnytimeItem[];
  hindered: (NoteEntry & { hindrances: readonly Hindrance[] })[];
  markers: NoteEntry[];
}

/** Works out what one note adds to a day's lists. Whatever is not in the note itself comes through `ask`. */
export function listNote(note: Note, ask: Ask<DayRules<VaultContents>>): NoteLists {
  const lists: NoteLists = {
    today: [],
    inbox: [],
    upcoming: [],
    later: [],
    anytime: [],
    hindered: [],
    markers: [],
  };
  const judge = new NoteJudge(note, ask);
  const { today } = judge;
  const verdicts = judge.judgeEntries();
  const placements = placeEntries(note, verdicts, {
    today,
    oldestCarried: ask(({ oldestCarried }) => oldestCarried),
  });
  const tasks = ask(({ contents }) => contents.tasks);
  const project = findProjectName(note.path, tasks.projectsFolder);
  const period = ask((rules) => rules.findPeriod(note));

  note.entries.forEach((entry, index) => {
    const [verdict, placement] = [verdicts[index], placements[index]];
    if (!verdict || !placement || entry.kind === 'check') return;
    const { reason, hindrances } = verdict;
    if (reason === 'marker') lists.markers.push({ note, entry });
    const { list, carriedFrom, isPlanned, isTooOld, isEarly, isLeftRunning } = placement;
    const isLive = isWork(entry) && reason !== 'superseded';
    if (!isLive && !list) return;
    // A habit that was missed has lapsed: each day's note has its own.
    const day = entry.day ?? note.day;
    const isHabit = day !== undefined && ask(({ contents }) => contents.isHabit(entry, day));
    if (isHabit && day !== today) return;

    const isInArchive = judge.isArchived || entry.extras?.isArchived || entry.extras?.isInDoneLane;
    if (isLive && hindrances.length > 0 && !isInArchive)
      lists.hindered.push({ note, entry, hindrances });

    const aliases = listLineAliases(entry, tasks.label);
    const ownDay = upcomingDay(entry, today);
    const comesUpOn = isHabit ? ownDay : placement.comesUpOn;
    const isSoon =
      isLive && comesUpOn !== undefined && isUpcoming({ comesUpOn, due: placement.due }, today);
    if (isLive && comesUpOn && !isSoon && !isInArchive)
      lists.later.push({ note, entry, comesUpOn });
    const inactiveStatus =
      project && (isSoon || list)
        ? ask(({ contents }) => contents.projects.findInactiveStatus(project))
        : undefined;
    const hold = reason ?? hindrances[0] ?? (isEarly ? 'not-started' : undefined);
    if (isSoon && !isInArchive && !inactiveStatus) {
      const task = { ...tasks.get(note, entry), ...(comesUpOn !== ownDay && { comesUpOn }) };
      lists.upcoming.push({ ...toCandidate(task, note, entry), hold });
    } else if (!list) {
      lists.anytime.push({
        source: 'vault',
        vault: tasks.label,
        path: note.path,
        project: entry.extras?.project ?? project,
        period,
        facts: entry,
        aliases,
        hold,
        isTooOld,
        isOldCapture: isTooOld && entry.section === 'captures' && !hold,
        candidate: () => toCandidate(tasks.get(note, entry), note, entry),
      });
    }
    if (!list) return;

    const task = { ...tasks.get(note, entry) };
    if (isHabit) task.habit = true;
    if (carriedFrom && list === 'today') task.carriedFrom = carriedFrom;
    lists[list].push({
      ...toCandidate(task, note, entry),
      body: list === 'inbox' ? linesUnder(getNoteText(note), entry.item) : undefined,
      leftOut:
        reason ??
        (inactiveStatus ? 'inactive-project' : isLeftRunning ? 'left-running' : undefined),
      because: reason
        ? judge.explain(entry, verdict)
        : inactiveStatus && `${project ?? ''} is ${shorten(inactiveStatus, 40)}`,
      planned: isPlanned,
      waitingSince:
        list === 'inbox'
          ? (entry.created ?? day ?? ask(({ contents }) => contents.toDay(note.modifiedAt)))
          : undefined,
    });
  });
  return lists;
}
