// How this vault's owner writes, where no setting says.
import { compareDays, type Day } from '../../../core/day';
import type { Syntax } from '../../../markdown/syntax';
import { RECENT_NOTES, type TaskHabits } from '../../../markdown/task-habits';
import type { Contents } from '../lists/contents';
import { habitsOf } from '../lists/habits';
import type { VaultScan } from '../scanning/scan';

const ENOUGH_TICKS = 20;
/** In characters. */
const LONGEST_SAMPLE = 100_000;

/** No done dates are written where most ticked tasks have none. */
export function syntaxForWriting({ notes, syntax }: Contents): Syntax {
  if (syntax.isDoneDateChosen) return syntax;
  let [dated, undated] = [0, 0];
  for (const { entries } of notes)
    for (const { style, status, doneOn } of entries) {
      if (style !== 'checkbox' || status !== 'done') continue;
      if (doneOn) dated++;
      else undated++;
    }
  return undated >= ENOUGH_TICKS && undated > dated
    ? { ...syntax, setDoneDate: false, setCancelledDate: false }
    : syntax;
}

/** The daily template and the notes before a day, which show where that day's tasks belong. */
export async function readTaskHabits(scan: VaultScan, day: Day): Promise<TaskHabits> {
  const template = await scan.template();
  const isHabit = habitsOf(template, scan.syntax);
  const recent = [...(await scan.daily()).days]
    .filter(([, each]) => each < day)
    .sort(([, a], [, b]) => compareDays(b, a))
    .slice(0, RECENT_NOTES);
  return {
    isHabit: (entry) => isHabit(entry, day),
    template: template?.fill(day).text,
    recent: recent.map(([path, each]) => ({
      text: scan.files.peek(path).slice(0, LONGEST_SAMPLE),
      isHabit: (entry) => isHabit(entry, each),
    })),
  };
}
