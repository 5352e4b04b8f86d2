import { PERSON, type LoggedChange } from '../../../core/changes';
import { buildDayReader } from '../../../core/clock';
import { groupBy } from '../../../core/collections';
import { daysBetween, type Day } from '../../../core/day';
import { isolate, isolateQuoted } from '../../../core/direction';
import {
  capitalized,
  dayInFull,
  dayInWords,
  joinParts,
  listInWords,
  shorten,
} from '../../../core/words';
import type { Session } from '../../window/session';
import type { ChangeRow, ChangesModel, ChangesQuery } from './model';

const STEP = 100;
const MOST_PATHS = 3;

export async function loadChanges(
  { engine }: Session,
  { limit = STEP }: ChangesQuery = {},
): Promise<ChangesModel> {
  const { changes, total, clock } = await engine.listChanges(limit);
  const findDay = buildDayReader(clock.timekeeping);
  // One format serves all the rows, since setting up a time zone costs far more than using it.
  const { timeZone } = clock.timekeeping;
  const times = new Intl.DateTimeFormat('en-GB', { timeZone, timeStyle: 'short' });
  const days = [...groupBy(changes, ({ at }) => findDay(Date.parse(at)))].map(([day, ofDay]) => ({
    title: nameDay(day, clock.day),
    authors: [...groupBy(ofDay, nameAuthor)].map(([name, own]) => ({
      name,
      rows: own.map((change) => toRow(change, times)),
    })),
  }));
  if (total <= limit) return { days };
  const label = `Show ${Math.min(STEP, total - limit)} more`;
  return { days, more: { label, note: `${limit} of ${total}`, query: { limit: limit + STEP } } };
}

const nameDay = (day: Day, today: Day): string =>
  Math.abs(daysBetween(day, today)) <= 1 ? capitalized(dayInWords(day, today)) : dayInFull(day);

function nameAuthor({ by, via }: LoggedChange): string {
  if (via === 'unknown') return 'Author not recorded';
  const place = {
    editor: 'in the editor',
    terminal: 'on the command line',
    mcp: 'over MCP',
    file: 'with its own tools',
  }[via];
  return `${by === PERSON && via !== 'mcp' ? 'You' : isolate(shorten(by, 60))}, ${place}`;
}

function toRow(change: LoggedChange, times: Intl.DateTimeFormat): ChangeRow {
  const { receipt, at, summary, vault, undoneBy } = change;
  const paths = change.paths.filter((path) => !summary.includes(path));
  const rest = paths.length > MOST_PATHS ? [`${paths.length - MOST_PATHS} more`] : [];
  const notes = listInWords([...paths.slice(0, MOST_PATHS).map(isolate), ...rest], 'and');
  const undone = undoneBy !== undefined && `undone by ${isolate(shorten(undoneBy, 60))}`;
  return {
    receipt,
    time: times.format(Date.parse(at)),
    summary: isolateQuoted(summary),
    notes: joinParts([undone, vault && isolate(vault), notes]),
    opens: { command: 'showChange', argument: change },
    undo: undone ? undefined : { command: 'undoChange', argument: change },
  };
}
