import type { Logbook, LoggedDay } from '../core/answers';
import { groupBy } from '../core/collections';
import { compareDays, type Day } from '../core/day';
import { type FinishedDay, toTasks } from '../core/lists';
import { Refusal } from '../core/refusal';
import type { Task } from '../core/task';
import { parsePastDay, PAST_EXAMPLES } from '../query';
import { linkIn } from '../sources';
import { isVaultReading } from '../vault';
import type { DayContext } from './context';
import type { DayView } from './day-view';
import { readAll } from './read';
import { keepDistinct } from './sameness';

/** A period is in the user's words. With only `until`, it is that one day, and with neither end it is today. */
export interface Period {
  since?: string;
  until?: string;
}

export const logbook = async (context: DayContext, period: Period): Promise<Logbook> =>
  (await readLogbook(context, period)).logbook;

/** Reads the Logbook, and returns the day view too, for an answer that has more in it. */
export async function readLogbook(
  context: DayContext,
  { since, until }: Period,
): Promise<{ logbook: Logbook; view: DayView }> {
  const today = context.clock().day;
  const last = until === undefined ? today : dayMeantBy(until, today);
  const first = since === undefined ? last : dayMeantBy(since, today);
  if (first > last)
    throw new Refusal('invalid', `The first day, ${first}, is after the last, ${last}.`);

  const view = await readAll(context, { since: first });
  const finished = listFinishedByDay(view, first, last);
  const logs = await Promise.all(view.vaults.map((vault) => vault.readWorkLogs(first, last)));
  const days = [...new Set([finished, ...logs].flatMap((byDay) => [...byDay.keys()]))]
    .sort((a, b) => compareDays(b, a))
    .map((day): LoggedDay => {
      const workLogs = view.vaults
        .map(({ status: { vault } }, index) => ({ vault, entries: logs[index]?.get(day) ?? [] }))
        .filter(({ entries }) => entries.length > 0);
      return {
        day,
        tasks: finished.get(day) ?? [],
        workLog: workLogs.flatMap(({ entries }) => entries),
        workLogs: view.hasSeveralVaults ? workLogs : undefined,
      };
    })
    .filter(({ tasks, workLog }) => tasks.length + workLog.length > 0);
  return { logbook: { days, sources: view.listStatuses({ isLatest: true }) }, view };
}

/** Lists each day's Logbook, the latest day first. An item that goes by several names is there once, as in today's. */
export function listFinishedByDay({ readings }: DayView, first: Day, last: Day): Map<Day, Task[]> {
  const parts = readings.flatMap((reading): FinishedDay[] =>
    isVaultReading(reading)
      ? reading.finished(first, last)
      : reading.tasks().flatMap((task) => {
          const { doneOn: day = '', url = '' } = task;
          const aliases = [linkIn(url)?.alias ?? task.id];
          return day >= first && day <= last ? { day, logbook: [{ task, aliases }] } : [];
        }),
  );
  const days = [...groupBy(parts, ({ day }) => day)].sort(([a], [b]) => compareDays(b, a));
  return new Map(
    days.map(([day, its]) => [day, toTasks(keepDistinct(its.flatMap(({ logbook }) => logbook)))]),
  );
}

function dayMeantBy(phrase: string, today: Day): Day {
  const day = parsePastDay(phrase, today);
  if (!day) throw new Refusal('invalid', `"${phrase}" is not a day. Try ${PAST_EXAMPLES}.`);
  return day;
}
