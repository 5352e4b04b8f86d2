import { setTimeout as sleep } from 'node:timers/promises';
import { buildDayReader, type Clock } from '../../core/clock';
import { addDays, DAY_MS, hasCome } from '../../core/day';
import type { TaskRef } from '../../core/edit';
import { toTasks, UPCOMING_DAYS } from '../../core/lists';
import { Refusal, summarizeError } from '../../core/refusal';
import { answersTo } from '../../core/address';
import type { Task } from '../../core/task';
import { tidyNotes } from '../../core/task-notes';
import { mergePlans, type Step } from '../contract/plan';
import type { OpenSource, OpenWith } from '../contract/row';
import { LOOK_BACK_DAYS, type Located, type Reading, type ReadRequest } from '../contract/source';
import { askThings } from './automation';
import { locate } from './database';
import { isToDoId } from './ids';
import { buildLists, toToDos, toTask } from './lists';
import {
  checkPossible,
  listDifferences,
  toPatch,
  notBefore,
  planToDo,
  type FoundToDo,
} from './patches';
import { NEWEST_KNOWN_VERSION, packDay, PROJECT, selectRows, type ToDoRecord } from './records';
import { toIncompleteProblem } from '../../core/answers';

const CONFIRM_MS = 3000;
const CONFIRM_EVERY_MS = 150;
/** One statement asks about at most this many ids, since it is an argument of sqlite3 and its length is limited. */
const MOST_IDS = 2000;
const NOT_REPEATED =
  'A repeating to-do is due, and only the running app makes it. Open Things, then refresh.';

export const open: OpenWith = ({ settings, signal }) => new Things(settings.database, signal);

/** Things 3 is read from its database, and changed only through the app. */
class Things implements OpenSource {
  constructor(
    private readonly database: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  async read({ clock, since }: ReadRequest): Promise<Reading> {
    const readAt = new Date().toISOString();
    const file = await locate(this.database);
    // The horizon is one day beyond Upcoming, since the review asks for tomorrow's lists.
    const horizon = packDay(addDays(clock.day, UPCOMING_DAYS + 1));
    const usual = clock.now - LOOK_BACK_DAYS * DAY_MS;
    // Midnight in UTC, less a day, is before that day starts in any time zone.
    const earliest = since ? Math.min(usual, Date.parse(since) - DAY_MS) : usual;
    // A project is a task only while a list shows it. Otherwise its to-dos stand for it.
    const { version, rows, nextRepeat } = await selectRows(
      file,
      `t.status = 0 AND (t.type = 0 OR t.start = 0 OR t.startDate <= ${horizon} OR t.deadline <= ${horizon})
       OR t.status IN (2, 3) AND t.stopDate >= ${Math.floor(earliest / 1000)}`,
      this.signal,
    );
    const toDos = toToDos(rows, clock.timekeeping);
    const message = `Things' database is version ${version}, newer than any that Freshlist knows. Compare these lists with the app's.`;
    return this.withLinks({
      status: {
        name: 'things',
        state: 'fresh',
        readAt,
        problems: [
          ...(version > NEWEST_KNOWN_VERSION ? [toIncompleteProblem(message)] : []),
          ...(hasCome(nextRepeat, clock.day) ? [toIncompleteProblem(NOT_REPEATED)] : []),
        ],
      },
      details: { Database: file, Version: String(version) },
      tasks: () => toTasks(toDos),
      lists: (day) => buildLists(day, toDos),
      readNotes: async ({ id }) =>
        tidyNotes((rows.find(({ uuid }) => uuid === id) ?? (await this.find(id))[0])?.notes),
      listRelatives: ({ id }) => ({
        children: toTasks(toDos.filter(({ row }) => row.projectId === id)),
        blockedBy: [],
      }),
      repeating: new Set(rows.flatMap(({ uuid, nextCopyDate }) => (nextCopyDate ? uuid : []))),
    });
  }

  async locate(refs: TaskRef[], { timekeeping, day }: Clock): Promise<Located> {
    const tasks: Located['tasks'] = [];
    const found = new Map<string, FoundToDo>();
    for (const ref of refs) {
      const [row, another] = await this.find(ref.id);
      const task = row && toTask(row, buildDayReader(timekeeping));
      tasks.push(
        another
          ? new Refusal(
              'ambiguous',
              `Several to-dos have an id that starts with ${ref.id}. Give more of it.`,
            )
          : task,
      );
      if (row && task && !another)
        found.set(row.uuid, { ref, row, task, openInside: await this.countOpenInside(row) });
    }
    return {
      tasks,
      plan: (edits) =>
        Promise.resolve(mergePlans([...found.values()].map((toDo) => planToDo(toDo, edits, day)))),
    };
  }

  async apply({ id, edit }: Step, { timekeeping, day }: Clock): Promise<Task> {
    const patch = { ...edit, when: edit.when && notBefore(edit.when, day) };
    // A title is compared as bytes, which need no quoting. A new to-do is told by not having been there before.
    const condition = patch.exists
      ? `t.title = CAST(X'${Buffer.from(patch.title ?? '').toString('hex')}' AS TEXT)`
      : `t.uuid = '${id}'`;
    if (!patch.exists && !isToDoId(id))
      throw new Refusal('invalid', `${id} is not the id of a to-do.`);
    const before = await this.select(condition);
    if (!patch.exists && before[0]) checkPossible(before[0], patch);
    await askThings(id, patch, this.signal);

    const isPatched = (row: ToDoRecord): boolean =>
      !(patch.exists && before.some(({ uuid }) => uuid === row.uuid)) &&
      listDifferences(patch, toPatch(row, day)).length === 0;
    // The app answers before it has saved, and sometimes without having done anything.
    for (const giveUpAt = Date.now() + CONFIRM_MS; Date.now() < giveUpAt;) {
      const rows = await this.select(condition);
      const row = patch.exists === false ? rows.length === 0 && before[0] : rows.find(isPatched);
      if (row) return toTask(row, buildDayReader(timekeeping));
      await sleep(CONFIRM_EVERY_MS);
    }
    throw new Refusal(
      'unavailable',
      'Things was asked, but its database does not show the change. Check it in the app.',
    );
  }

  private withLinks(reading: Reading): Reading {
    return {
      ...reading,
      lookUpLinks: async (aliases) => this.withLinks(await this.addFinished(reading, aliases)),
    };
  }

  /** Looks for the linked to-dos that the read did not find, since they may have been finished long ago. */
  private async addFinished(reading: Reading, aliases: string[]): Promise<Reading> {
    const read = new Set(reading.tasks().map(({ id }) => id));
    const ids = aliases.filter((alias) => isToDoId(alias) && !read.has(alias));
    const finished: string[] = [];
    try {
      for (let at = 0; at < ids.length; at += MOST_IDS) {
        const some = ids.slice(at, at + MOST_IDS).join("', '");
        const rows = await this.select(`t.status IN (2, 3) AND t.uuid IN ('${some}')`);
        finished.push(...rows.map(({ uuid }) => uuid));
      }
    } catch (error) {
      const { status } = reading;
      const problem = summarizeError(error, 'The to-dos that notes link to could not be checked. ');
      return { ...reading, status: { ...status, problems: [...status.problems, problem] } };
    }
    return {
      ...reading,
      lists(day) {
        const lists = reading.lists(day);
        return { ...lists, finishedEarlier: finished.concat(lists.finishedEarlier ?? []) };
      },
    };
  }

  private async select(condition: string): Promise<ToDoRecord[]> {
    return (await selectRows(await locate(this.database), condition, this.signal)).rows;
  }

  private async countOpenInside({ uuid, type }: ToDoRecord): Promise<number> {
    return type === PROJECT && isToDoId(uuid)
      ? (await this.select(`t.status = 0 AND p.uuid = '${uuid}'`)).length
      : 0;
  }

  private async find(id: string): Promise<ToDoRecord[]> {
    if (!isToDoId(id)) return [];
    const rows = await this.select(`t.uuid GLOB '${id}*'`);
    const exact = rows.find(({ uuid }) => uuid === id);
    return exact ? [exact] : rows.filter(({ uuid }) => answersTo(uuid, id));
  }
}
