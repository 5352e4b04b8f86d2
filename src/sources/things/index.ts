import { setTimeout as sleep } from 'node:timers/promises';
import type { Policy } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { DAY_MS, addDays } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { answersTo, type NewStatus } from '../../core/task';
import {
  LOOK_BACK_DAYS,
  STATUS_WORDS,
  type ReadRequest,
  type Reading,
  type Source,
  type StatusChange,
} from '../source';
import { askThings } from './automation';
import { locate } from './database';
import { finishedOn, listsFor, statusOf, toTask } from './lists';
import { NEWEST_KNOWN_VERSION, packDay, selectRows, type Row } from './rows';

const POLICIES: Policy[] = [
  {
    data: 'Today, Inbox and Logbook',
    changes: 'yes',
    expensive: 'no',
    policy: "Read from Things' own database on every request. Nothing is kept.",
  },
];

const CONFIRM_MS = 3000;

/** Things 3: read from its database, and changed only through the app. */
export class Things implements Source {
  readonly name = 'things';
  readonly policies = POLICIES;

  constructor(
    private readonly database: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  async read({ clock }: ReadRequest): Promise<Reading> {
    const readAt = new Date().toISOString();
    const file = await locate(this.database);
    const tomorrow = packDay(addDays(clock.day, 1));
    const since = Math.floor((clock.now - LOOK_BACK_DAYS * DAY_MS) / 1000);
    const { version, rows } = await selectRows(
      file,
      `t.status = 0 AND (t.start = 0 OR t.startDate <= ${tomorrow} OR t.deadline <= ${tomorrow})
       OR t.status IN (2, 3) AND t.stopDate >= ${since}`,
      this.signal,
    );
    const message = `Things' database is version ${version}, newer than any that Freshlist knows. Compare these lists with the app's.`;
    return {
      status: {
        name: this.name,
        state: 'fresh',
        readAt,
        problems: version > NEWEST_KNOWN_VERSION ? [{ message }] : [],
      },
      details: { Database: file, Version: String(version) },
      lists: (day) => listsFor(day, rows, clock.calendar),
      finishedOn: () => rows.flatMap((row) => finishedOn(row, clock.calendar) ?? []),
    };
  }

  async setStatus(id: string, status: NewStatus, clock: Clock): Promise<StatusChange | undefined> {
    let row = await this.find(id);
    if (!row) return undefined;
    const changed = statusOf(row) !== status;
    if (changed) {
      await askThings(row.uuid, status, this.signal);
      row = await this.confirm(row.uuid, status);
    }
    const message = STATUS_WORDS[status][changed ? 'changed' : 'unchanged'];
    return { changed, message, task: toTask(row, clock.calendar), sameAs: [], notices: [] };
  }

  private async find(id: string): Promise<Row | undefined> {
    // This is what makes the id safe to put into SQL, and into osascript's arguments.
    if (!/^[A-Za-z0-9][A-Za-z0-9-]{0,39}$/.test(id)) return undefined;
    const { rows } = await selectRows(
      await locate(this.database),
      `t.uuid GLOB '${id}*'`,
      this.signal,
    );
    const exact = rows.find(({ uuid }) => uuid === id);
    const matches = exact ? [exact] : rows.filter(({ uuid }) => answersTo(uuid, id));
    if (matches.length > 1)
      throw new Refusal(`Several to-dos have an id that starts with ${id}. Give more of it.`);
    return matches[0];
  }

  /** The app answers before it has saved, and sometimes without having done anything. */
  private async confirm(uuid: string, status: NewStatus): Promise<Row> {
    for (const giveUpAt = Date.now() + CONFIRM_MS; Date.now() < giveUpAt;) {
      const row = await this.find(uuid);
      if (row && statusOf(row) === status) return row;
      await sleep(150);
    }
    throw new Refusal(
      `Things was asked, but its database does not show the to-do as ${status}. Check it in the app.`,
    );
  }
}
