// This file decides which tasks to remind of. The windows share one record of the reminders that were given.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { App } from '../../app/app';
import { MINUTE_MS } from '../../core/clock';
import { DAY_MS } from '../../core/day';
import type { Candidate, Reason } from '../../core/lists';
import type { Task } from '../../core/task';
import type { DayView } from '../../day/day-view';
import type { LiveReads } from '../../day/live-reads';
import { listTaskSlots, type TaskSlot } from '../../day/now-and-next';
import { isInNote } from '../../day/sameness';
import { withBriefLock } from '../../disk/brief-lock';
import { digest } from '../../disk/digest';
import { resolveFolder } from '../../disk/real-path';
import { readRecord, toRecord, Versioned } from '../../disk/records';
import { inStateFolder } from '../../disk/state';
import { writeWhole } from '../../disk/write-whole';

/** A reminder is given at most this late, so that a window that opens or wakes does not replay the day. */
const LATEST_MS = 10 * MINUTE_MS;

/** Today leaves out a task for these reasons, though the user may have given it an hour to follow it up. */
const REMINDED_ANYWAY: Reason[] = ['blocked', 'waiting'];

const RECORD = 'reminders.json';
/** The record has each reminder's time under its keys. Those are hashes, so it holds no text of a note. */
const Given = Versioned.extend({ given: z.record(z.string(), z.number()) });

/** Lists the slots that give a reminder when they begin. */
export function listReminderSlots(view: DayView): TaskSlot[] {
  const { today, inbox, omitted } = view.pool();
  const hindered = omitted.filter(({ reason }) => REMINDED_ANYWAY.includes(reason));
  // A task that was postponed past today's deadline is only in Upcoming.
  const tasks = [...today, ...inbox, ...view.upcoming(), ...hindered]
    .map(({ task }) => task)
    .filter(({ finishedElsewhere }) => !finishedElsewhere);
  return listTaskSlots(tasks, view.clock).sort((a, b) => a.start - b.start);
}

export const selectJustBegun = (slots: TaskSlot[], now: number): TaskSlot[] =>
  slots.filter(({ start }) => start <= now && now - start <= LATEST_MS);

const listJustBegun = (view: DayView): TaskSlot[] =>
  selectJustBegun(listReminderSlots(view), view.clock.now);

/** Reads again, and returns the tasks that this window is to remind of. No later call in any window gets them. */
export async function takeReminders(app: App, live: LiveReads): Promise<Task[]> {
  // A hint may leave another app unread. The vaults are read last, since that app may be slow.
  if (listJustBegun(live.view).some(({ task }) => !isInNote(task)))
    await live.refresh('decision').all;
  await live.refresh('hint').cheap;
  const { view } = live;
  const { now } = view.clock;
  const slots = listJustBegun(view);
  if (slots.length === 0) return [];
  const { stateFolder } = app.connections;
  const file = join(stateFolder, RECORD);
  return inStateFolder(stateFolder, () => {
    mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
    return withBriefLock(`${file}.lock`, () => {
      const before = readRecord(file, Given)?.given ?? {};
      const kept = Object.entries(before).filter(([, at]) => Math.abs(now - at) < DAY_MS);
      const added = slots.flatMap((slot) =>
        listKeys(app, view, slot).map((key) => [key, slot.start]),
      );
      const given: unknown = Object.fromEntries([...kept, ...added]);
      writeWhole(file, toRecord({ given }), { isVital: true });
      return slots
        .filter((slot) => !listKeys(app, view, slot).some((key) => key in before))
        .map(({ task }) => task);
    });
  });
}

/**
 * A reminder is known by its task's title and by its line, so that neither retyping nor moving the task
 * repeats it. The id would not do: it follows the title, and differs in a window with several vaults.
 */
function listKeys({ vaults }: App, view: DayView, slot: TaskSlot): string[] {
  const task = findTimedLine(view, slot.task);
  const root = vaults.find(({ label }) => label === task.vault)?.root;
  const vault = root && resolveFolder(root);
  return [[task.title], [task.path, task.line]].map((parts) =>
    digest(JSON.stringify([vault, slot.start, ...parts])),
  );
}

/** An issue or a to-do has its time from a line, which is shown in its place until that app has answered. */
function findTimedLine(view: DayView, shown: Task): Task {
  if (isInNote(shown)) return shown;
  const ids = view.pool().today.find(({ task }) => task.id === shown.id)?.allIds ?? [];
  const isItsLine = ({ task }: Candidate): boolean =>
    ids.includes(task.id) && task.time === shown.time;
  return view.lists().today.find(isItsLine)?.task ?? shown;
}
