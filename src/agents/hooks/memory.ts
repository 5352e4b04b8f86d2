// The prompt hook remembers what it showed in a conversation's last turn, as ids and hashes and
// never as text.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { NamedFolder } from '../../app/vaults';
import { toSourceId, type NoteAddress } from '../../core/address';
import type { Briefing, Outdated } from '../../core/answers';
import { toTasks } from '../../core/lists';
import { STATUSES, type Task } from '../../core/task';
import { digest } from '../../disk/digest';
import { removeUnused } from '../../disk/kept';
import { readRecord, toRecord, Versioned } from '../../disk/records';
import { writeWhole } from '../../disk/write-whole';
import { MOST_TASKS, Seen } from '../seen';
import type { DayView } from '../../day/day-view';

/** A vault's daily note is remembered as the hashes of its path and its text. */
const Note = z.object({ path: z.string(), text: z.string() });
type Note = z.infer<typeof Note>;

const Turn = Versioned.extend({
  vault: z.string(),
  /** These sources have answered in this conversation. The tasks of any other source are not new, only unseen. */
  sources: z.array(z.string()),
  tasks: z.array(
    z.object({
      id: z.string(),
      revision: z.string(),
      source: z.string(),
      vault: z.string().optional(),
      status: z.enum(STATUSES),
    }),
  ),
  note: Note.nullish(),
  /** The vaults after the first have their notes here, in order. A vault that has never answered has none. */
  otherNotes: z.array(Note.nullish()).default([]),
});
export type Turn = Omit<z.infer<typeof Turn>, 'format'>;

export interface News {
  /** Each of these daily notes has other text, or is another day's. */
  notes: (NoteAddress & { now: 'changed' | 'new day' })[];
  /** `task` is undefined for a task that is gone. */
  tasks: { id: string; now: Outdated['now'] | 'added'; task: Task | undefined }[];
}

/** A conversation can have a hook for every project and another for its own, each with its vaults. */
export interface Conversation {
  stateFolder: string;
  session: string;
  vaults: string[];
}

const locateTurn = ({ stateFolder, session, vaults }: Conversation): string =>
  join(stateFolder, 'hook', `${digest([session, ...vaults].join('\n'))}.json`);

/** Release 0.2 named the file after the session alone. */
export const readLastTurn = (conversation: Conversation): Turn | undefined =>
  readRecord(locateTurn(conversation), Turn) ??
  readRecord(locateTurn({ ...conversation, vaults: [] }), Turn);

export function writeTurn(conversation: Conversation, turn: Turn): void {
  const file = locateTurn(conversation);
  if (!existsSync(file)) removeUnused(dirname(file));
  writeWhole(file, toRecord(turn));
}

/** Works out what to remember of this turn, and what has changed since the last turn, if there was one. */
export function compareTurns(
  earlier: Turn | undefined,
  view: DayView,
  briefing: Briefing,
  vaults: NamedFolder[],
): { turn: Turn; news: News | undefined } {
  const vault = digest(vaults.map(({ root }) => root).join('\n'));
  const last = earlier?.vault === vault ? earlier : undefined;
  const { today, inbox, logbook, fallback } = briefing;
  const listed = new Map(
    [...today, ...toTasks(fallback), ...logbook, ...inbox]
      .slice(0, MOST_TASKS)
      .map((task) => [task.id, task]),
  );
  const before = last?.tasks ?? [];
  const doubtful = before.filter(({ id, revision }) => listed.get(id)?.revision !== revision);
  const seen = new Seen();
  for (const task of doubtful)
    seen.recordTask({ ...task, path: listed.get(task.id)?.path, wasListed: true });
  const fates = seen.compareTasks(view.readings);
  const decided = new Set(fates.map(({ id }) => id));
  const known = new Set(
    [...before, ...fates.flatMap(({ task }) => task ?? [])].map(({ id }) => id),
  );
  const unlisted = new Set(toTasks(fallback));
  const added = [...listed.values()].filter(
    (task) =>
      !known.has(task.id) &&
      !unlisted.has(task) &&
      last?.sources.includes(toSourceId(task.source, task.vault)),
  );
  const lastNotes = [last?.note, ...(last?.otherNotes ?? [])];
  const notes = vaults.map(({ label }, index) => compareNote(lastNotes[index], view, label));
  const [note, ...otherNotes] = notes.map(({ kept }) => kept);
  const undecided = doubtful.filter(({ id }) => !decided.has(id) && !listed.has(id));
  const answered = view.readings
    .filter(({ status }) => status.state !== 'failed')
    .map(({ status }) => toSourceId(status.name, status.vault));
  return {
    turn: {
      vault,
      sources: [...new Set([...(last?.sources ?? []), ...answered])],
      // Parsing keeps only the fields that a turn stores, and so drops each task's text.
      tasks: Turn.shape.tasks.parse([...listed.values(), ...undecided].slice(0, MOST_TASKS)),
      note,
      otherNotes,
    },
    news: last && {
      notes: notes.flatMap(({ news }) => news ?? []),
      tasks: [
        ...fates.flatMap(({ id, now, task }) => (now ? { id, now, task } : [])),
        ...added.map((task) => ({ id: task.id, now: nameArrival(task), task })),
      ],
    },
  };
}

const nameArrival = ({ status }: Task): 'done' | 'cancelled' | 'added' =>
  status === 'done' || status === 'cancelled' ? status : 'added';

/** A vault that has not answered keeps the note of the last turn, so that a change is told once it does. */
function compareNote(
  last: Note | null | undefined,
  view: DayView,
  vault: string | undefined,
): { kept: Turn['note']; news?: News['notes'][number] } {
  const [reading] = view.selectVaults(vault);
  if (!reading) return { kept: last };
  const path = reading.lists(view.clock.day).dailyNote?.path ?? '';
  const kept = { path: digest(path), text: digest(reading.blockTexts().daily) };
  if (!last || (last.path === kept.path && last.text === kept.text)) return { kept };
  return { kept, news: { vault, path, now: last.path === kept.path ? 'changed' : 'new day' } };
}
