import { problemInWords, type Change } from '../../core/answers';
import { timeOf, type Clock } from '../../core/clock';
import { Refusal } from '../../core/refusal';
import { count } from '../../core/words';
import { rewrite, type Writer } from '../../disk/rewrite';
import { addItem, type Addition } from '../../markdown/additions';
import { parseNote } from '../../markdown/note';
import { CONFIG_PATH } from './config';
import { isWithin, placeholderOf } from './paths';
import { toTask } from './tasks';
import type { Visit } from './visit';

const VERBS = { tasks: 'Added to', captures: 'Captured in', workLog: 'Logged in' };

export async function addToDailyNote(
  visit: Visit,
  addition: Addition,
  clock: Clock,
  writer: Writer,
): Promise<Change> {
  const { syntax } = visit;
  let added: Pick<Change, 'task' | 'line'> = {};
  const { path, notices } = await reviseDailyNote(visit, clock, writer, (note, path) => {
    const { text, line } = addItem(note, addition, syntax, clock.day);
    const entry = parseNote(text, { syntax, isDaily: true }).entries.find(
      ({ item }) => item.line === line,
    );
    if (!entry && addition.section !== 'workLog')
      throw new Refusal('That text has only fields and no title. Nothing was written.');
    if (entry?.flaw) throw new Refusal(`${entry.flaw} Nothing was written.`);
    added = { task: entry && toTask({ path, day: clock.day }, entry), line };
    return text;
  });
  return { changed: true, message: `${VERBS[addition.section]} ${path}`, ...added, path, notices };
}

export async function createDailyNote(visit: Visit, clock: Clock, writer: Writer): Promise<Change> {
  const { path, changed, notices } = await reviseDailyNote(visit, clock, writer, (note) => note);
  return { changed, message: changed ? `Created ${path}` : `${path} exists`, path, notices };
}

/** Changes today's note, making it from the template first if there is none. */
async function reviseDailyNote(
  visit: Visit,
  clock: Clock,
  writer: Writer,
  revise: (note: string, path: string) => string,
): Promise<{ path: string; changed: boolean; notices: string[] }> {
  const daily = await visit.daily();
  const { path } = daily.of(clock.day);
  const template = await visit.template();
  const { files, layout } = visit;
  let notices: string[] = [];

  const create = (): string => {
    if (daily.isNotDownloaded(clock.day)) {
      throw new Refusal(
        `iCloud has not downloaded ${path} yet. Download it first. Nothing was written.`,
      );
    }
    if (layout.template && !template) {
      const { path: missing } = layout.template;
      const isThere =
        files.problems.some(({ path }) => path && isWithin(missing, path)) ||
        files.has(placeholderOf(missing));
      if (isThere)
        throw new Refusal(`Cannot read the daily template ${missing}. Nothing was written.`);
      notices.push(
        `The daily template ${missing} does not exist, so the note was made without it.`,
      );
    }
    if (layout.isGuessed)
      notices.push(
        `Created ${path}. If daily notes belong elsewhere, set dailyFolder in ${CONFIG_PATH}.`,
      );
    const { text = '', dropped = 0 } =
      template?.fill(clock.day, timeOf(clock.now, clock.calendar)) ?? {};
    if (dropped > 0)
      notices.push(`Left out ${count(dropped, 'Templater command')}: Freshlist never runs code.`);
    return text;
  };
  const changed = await rewrite(
    files.absolute(path),
    path,
    (note) => {
      notices = [];
      return revise(note ?? create(), path);
    },
    writer,
  );
  // Settings that could not be read may have sent the text to the wrong place.
  return { path, changed, notices: [...files.problems.map(problemInWords), ...notices] };
}
