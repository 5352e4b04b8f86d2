// What the prompt hook showed in a conversation's last turn. It holds ids and hashes, and no text.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Briefing, Outdated } from '../../core/answers';
import { tasksOf } from '../../core/lists';
import { STATUSES, type Task } from '../../core/task';
import { digest } from '../../disk/digest';
import { KEPT_MS } from '../../disk/journal';
import { readRecord, removeUnused } from '../../disk/records';
import { writeWhole } from '../../disk/write-whole';
import { MOST_TASKS, Seen } from '../seen';
import type { DayView } from '../../day/day-view';

const FORMAT = 1;

const Turn = z.object({
  format: z.literal(FORMAT),
  vault: z.string(),
  /** The sources that have answered in this conversation. Another's tasks are not new, only unseen. */
  sources: z.array(z.string()),
  tasks: z.array(
    z.object({
      id: z.string(),
      revision: z.string(),
      source: z.string(),
      status: z.enum(STATUSES),
    }),
  ),
  note: z.object({ path: z.string(), text: z.string() }).optional(),
});
export type Turn = z.infer<typeof Turn>;

export interface News {
  /** Today's note has other text, or is another day's. */
  note: 'changed' | 'new day' | undefined;
  /** `task` is undefined for one that is gone. */
  tasks: { id: string; now: Outdated['now'] | 'added'; task: Task | undefined }[];
}

/** A conversation can have a hook for every project and another for its own, each with a vault. */
export interface Conversation {
  stateFolder: string;
  session: string;
  vault: string | undefined;
}

const fileFor = ({ stateFolder, session, vault }: Conversation): string =>
  join(stateFolder, 'hook', `${digest(vault ? `${session}\n${vault}` : session)}.json`);

/** Release 0.2 named the file after the session alone. */
export const readLastTurn = (conversation: Conversation): Turn | undefined =>
  readRecord(fileFor(conversation), Turn) ??
  readRecord(fileFor({ ...conversation, vault: undefined }), Turn);

export function writeTurn(conversation: Conversation, turn: Turn): void {
  const file = fileFor(conversation);
  if (!existsSync(file)) removeUnused(dirname(file), KEPT_MS);
  writeWhole(file, JSON.stringify(turn));
}

/** What to remember of this turn, and what has changed since the last, if there was one. */
export function compareTurns(
  earlier: Turn | undefined,
  { readings, vaults }: DayView,
  briefing: Briefing,
  vaultFolder = '',
): { turn: Turn; news: News | undefined } {
  const vault = digest(vaultFolder);
  const last = earlier?.vault === vault ? earlier : undefined;
  const { today, inbox, logbook, fallback, dailyNote } = briefing;
  const listed = new Map(
    [...today, ...tasksOf(fallback), ...logbook, ...inbox]
      .slice(0, MOST_TASKS)
      .map((task) => [task.id, task]),
  );
  const before = last?.tasks ?? [];
  const doubtful = before.filter(({ id, revision }) => listed.get(id)?.revision !== revision);
  const seen = new Seen();
  for (const task of doubtful)
    seen.recordTask({ ...task, path: listed.get(task.id)?.path, wasListed: true });
  const fates = seen.compareTasks(readings);
  const decided = new Set(fates.map(({ id }) => id));
  const known = new Set(
    [...before, ...fates.flatMap(({ task }) => task ?? [])].map(({ id }) => id),
  );
  const unlisted = new Set(tasksOf(fallback));
  const added = [...listed.values()].filter(
    (task) => !known.has(task.id) && !unlisted.has(task) && last?.sources.includes(task.source),
  );
  const text = vaults[0]?.blockTexts().daily;
  const note =
    text === undefined ? last?.note : { path: digest(dailyNote.path), text: digest(text) };
  const undecided = doubtful.filter(({ id }) => !decided.has(id) && !listed.has(id));
  const answered = readings
    .filter(({ status }) => status.state !== 'failed')
    .map(({ status }) => status.name);
  return {
    turn: {
      format: FORMAT,
      vault,
      sources: [...new Set([...(last?.sources ?? []), ...answered])],
      tasks: [...listed.values(), ...undecided]
        .slice(0, MOST_TASKS)
        .map(({ id, revision, source, status }) => ({ id, revision, source, status })),
      note,
    },
    news: last && {
      note: noteNews(last.note, note),
      tasks: [
        ...fates.flatMap(({ id, now, task }) => (now ? { id, now, task } : [])),
        ...added.map((task) => ({ id: task.id, now: nameArrival(task), task })),
      ],
    },
  };
}

const nameArrival = ({ status }: Task): 'done' | 'cancelled' | 'added' =>
  status === 'done' || status === 'cancelled' ? status : 'added';

function noteNews(last: Turn['note'], now: Turn['note']): News['note'] {
  if (!last || !now) return undefined;
  if (last.path !== now.path) return 'new day';
  return last.text === now.text ? undefined : 'changed';
}
