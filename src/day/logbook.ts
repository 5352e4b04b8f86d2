import type { Logbook, SourceStatus } from '../core/answers';
import { groupBy } from '../core/collections';
import { compareDays, type Day } from '../core/day';
import { finishedDaysOf, tasksOf } from '../core/lists';
import { buildPool } from '../core/pool';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { parsePastDay, PAST_EXAMPLES } from '../query';
import { sourceTitle } from '../sources';
import type { Reading } from '../sources/contract/source';
import { isVaultReading } from '../vault';
import type { DayContext } from './context';
import { readAll, statusesOf, type ReadResult } from './read-result';

/** In the user's words. With only `until`, it is that one day; with neither, today. */
export interface Period {
  since?: string;
  until?: string;
}

export const logbook = async (context: DayContext, period: Period): Promise<Logbook> =>
  (await readLogbook(context, period)).logbook;

/** Returns the read too, for an answer that has more in it. */
export async function readLogbook(
  context: DayContext,
  { since, until }: Period,
): Promise<{ logbook: Logbook; readResult: ReadResult }> {
  const today = context.clock().day;
  const last = until === undefined ? today : dayMeantBy(until, today);
  const first = since === undefined ? last : dayMeantBy(since, today);
  if (first > last) throw new Refusal(`The first day, ${first}, is after the last, ${last}.`);

  const readResult = await readAll(context, { since: first });
  const finished = finishedByDay(readResult, first, last);
  const workLogs = await readResult.readings.find(isVaultReading)?.readWorkLogs(first, last);
  const days = [...new Set([...finished.keys(), ...(workLogs?.keys() ?? [])])]
    .sort((a, b) => compareDays(b, a))
    .map((day) => ({ day, tasks: finished.get(day) ?? [], workLog: workLogs?.get(day) ?? [] }))
    .filter(({ tasks, workLog }) => tasks.length + workLog.length > 0);
  return { logbook: { days, sources: statusesOf(withLimits(readResult, first)) }, readResult };
}

/** A read that includes what was finished from this day on. A source that cannot look so far says so. */
export async function readSince(context: DayContext, since: Day | undefined): Promise<ReadResult> {
  const readResult = await readAll(context, { since });
  return since ? withLimits(readResult, since) : readResult;
}

const withLimits = (readResult: ReadResult, first: Day): ReadResult => ({
  ...readResult,
  readings: readResult.readings.map((reading) => ({
    ...reading,
    status: statusSince(first, reading),
  })),
});

/** Each day's Logbook, by the same rule as today's: an item that goes by several names is there once. */
export function finishedByDay({ readings }: ReadResult, first: Day, last: Day): Map<Day, Task[]> {
  const days = readings.flatMap(
    (reading) =>
      reading.finished?.(first, last) ??
      finishedDaysOf(
        reading.tasks().map((task) => ({ task })),
        first,
        last,
      ),
  );
  return new Map(
    [...groupBy(days, ({ day }) => day)].map(([day, parts]) => {
      const logbook = parts.flatMap((part) => part.logbook);
      return [day, tasksOf(buildPool({ today: [], inbox: [], logbook }).logbook)];
    }),
  );
}

function dayMeantBy(phrase: string, today: Day): Day {
  const day = parsePastDay(phrase, today);
  if (!day) throw new Refusal(`"${phrase}" is not a day. Try ${PAST_EXAMPLES}.`);
  return day;
}

function statusSince(first: Day, reading: Reading): SourceStatus {
  const status = isVaultReading(reading) ? reading.statusNow() : reading.status;
  const { looksBackTo } = reading;
  if (!looksBackTo || looksBackTo <= first) return status;
  const message = `${sourceTitle(status.name)} is read back only to ${looksBackTo}, so what was finished there earlier is missing.`;
  return { ...status, problems: [...status.problems, { message }] };
}
