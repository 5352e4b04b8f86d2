// This file keeps the days that the user has given to issues. GitHub has no place for them, so they
// are the user's own data and no cache: they outlast a change of token, and any time without use.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Problem } from '../../core/answers';
import { isDay, type Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { summarizeError } from '../../core/refusal';
import { digest } from '../../disk/digest';
import { parseRecord, readRecord, toRecord, Versioned } from '../../disk/records';
import { ignoreCodes } from '../../disk/errors';
import { inStateFolder } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';

export const SOMEDAY = 'someday';

const Schedule = Versioned.extend({
  id: z.string(),
  when: z.string().refine((when) => when === SOMEDAY || isDay(when)),
  /** Other people had said this much when the issue was scheduled. */
  heard: z.object({ at: z.number(), count: z.number().optional() }),
});
export type Schedule = z.infer<typeof Schedule>;

/** Returns the day that a schedule names, or `someday`, unless that day is over. Time alone deletes none, since the clock may be wrong. */
export const findWhen = (schedule: Schedule | undefined, today: Day): string | undefined =>
  schedule && (schedule.when === SOMEDAY || schedule.when >= today) ? schedule.when : undefined;

/** Each issue of one user on one server has a file, which is replaced whole, so that no write can lose another's. */
export class ScheduleStore {
  private readonly folder: string;

  constructor(
    private readonly stateFolder: string,
    base: string,
    login: string,
  ) {
    this.folder = join(stateFolder, 'scheduled-issues', digest(`${base}\n${login}`.toLowerCase()));
  }

  /** A file that cannot be read is a problem, and is left as it is. */
  readAll(): { schedules: Map<string, Schedule>; problems: Problem[] } {
    const schedules = new Map<string, Schedule>();
    const problems: Problem[] = [];
    try {
      for (const [file, text] of inStateFolder(this.stateFolder, () => this.readFiles())) {
        const schedule = parseRecord(text, Schedule);
        if (schedule) schedules.set(schedule.id, schedule);
        else
          problems.push({
            code: 'malformed',
            message: `An issue's day is ignored, since ${file} is damaged or from a later Freshlist. Update Freshlist, or delete that file.`,
          });
      }
    } catch (error) {
      problems.push(summarizeError(error, 'The days that issues were given are ignored. '));
    }
    return { schedules, problems };
  }

  save(schedule: Omit<Schedule, 'format'>): void {
    inStateFolder(this.stateFolder, () =>
      writeWhole(this.toFile(schedule.id), toRecord(schedule), { flush: true, isVital: true }),
    );
  }

  clear(id: string): void {
    inStateFolder(this.stateFolder, () => rmSync(this.toFile(id), { force: true }));
  }

  /** Deletes a schedule that is over, unless the issue has been given another since. A later read makes up for a failure. */
  end(schedule: Schedule): void {
    const file = this.toFile(schedule.id);
    if (isDeepStrictEqual(readRecord(file, Schedule), schedule)) ignoreFailure(() => rmSync(file));
  }

  private readFiles(): [file: string, text: string][] {
    const names = ignoreCodes(['ENOENT', 'ENOTDIR'], () => readdirSync(this.folder)) ?? [];
    return names.flatMap((name): [string, string][] => {
      const file = join(this.folder, name);
      // Another process may be ending the schedule.
      const text = name.endsWith('.json')
        ? ignoreCodes(['ENOENT'], () => readFileSync(file, 'utf8'))
        : undefined;
      return text === undefined ? [] : [[file, text]];
    });
  }

  private toFile(id: string): string {
    return join(this.folder, `${digest(id)}.json`);
  }
}
