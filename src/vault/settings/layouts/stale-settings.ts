// This file checks the settings for daily notes against the notes themselves.
import { addDays, daysBetween, type Day } from '../../../core/day';
import { isWithin, joinPath } from '../../../disk/paths';
import { formatDay } from '../../../markdown/dates/locales';
import { compileDayNames } from '../../files/daily-names';
import type { Files } from '../../files/files';
import { CONFIG_PATH } from '../config/config';
import type { DailySettings } from './detector';
import { countDaysToTakeOver, findSuccessor, type Incumbent } from './guess';
import { toGuessedLocation, rememberSeries, type DailyLocation, type Survey } from './location';
import {
  listDaysUpTo,
  findSeries,
  isDateAlone,
  listDated,
  mayBeDaily,
  RECENT_DAYS,
  type Series,
} from './series';
import { isRenamedByTemplate } from './templates';

const DAYS_TO_OVERRULE = 3;
const OPEN_TASK = /(?:[-*+]|\d[.)])\s(?:\[[ /]?\]|TODO|DOING|NOW|LATER)[^\S\r\n]+\S/;
const FINISHED_TASK = /(?:[-*+]|\d[.)])\s(?:\[[xX]\]|DONE)\s/;

export function holdsTask(files: Files, path: string): boolean {
  const text = files.peek(path);
  return OPEN_TASK.test(text) || FINISHED_TASK.test(text);
}

/** These files name the daily folder and the format. A folder or format that no file names is only a default. */
export interface Stated {
  folder?: string | undefined;
  format?: string | undefined;
  tool?: DailySettings | undefined;
}

/**
 * Returns the location that the settings give, unless the latest notes are in another. A tool's
 * settings are often left behind, and give way. Freshlist's configuration never does. Both are
 * reported.
 */
export async function followNotes(
  location: DailyLocation,
  stated: Stated,
  survey: Survey,
): Promise<DailyLocation> {
  if (isInUse(location, survey)) return location;
  const { files, today } = survey;
  const paths = await survey.listNotes('');
  const { dailyFolder: folder, dailyFormat: format, hasSlugs } = location;
  // The daily folder is listed by itself, since it may be hidden or a link.
  const dated = listDated(await survey.listNotes(folder), readDaysIn(folder, format, hasSlugs));
  // A name that seems to lie ahead may have its day and month the other way round.
  const notes = dated.filter(({ day }) => day <= today);
  const incumbent = { folder, format, notes };
  const others = rememberSeries(survey, `beside ${folder}/${format}`, paths, () => {
    const own = new Set(notes.map(({ path }) => path));
    const rest = paths.filter((path) => !own.has(path));
    return findSeries(rest, today, folder).map((series) => preferFormat(series, format));
  });
  const contradicted = (series: Series): string[] =>
    [series.folder !== folder && stated.folder, series.format !== format && stated.format].filter(
      (file) => typeof file === 'string',
    );
  // A folder that is there and empty has just been chosen, and the tool will make today's note in it.
  const isNew =
    stated.folder !== undefined &&
    files.has(folder) &&
    !paths.some((path) => isWithin(path, folder));
  // A project's log is named by date too. Passing over such a series loses nothing if it has no tasks.
  const hasCurrentTasks = ({ notes }: Series): boolean =>
    notes.some(
      ({ path, day }) =>
        day <= today &&
        daysBetween(day, today) <= (isNew ? 0 : RECENT_DAYS) &&
        holdsTask(files, path),
    );
  // If the tool makes a note at every start, its setting is in use, and the user files the notes away afterwards.
  const isFiled = (series: Series): boolean =>
    stated.tool?.isMadeAtStart === true && series.format.endsWith(`/${format}`);
  const candidates = others.filter((series) =>
    series.folder === folder
      ? leadsItsFolder(series, others, today) && !isFiled(series)
      : stated.folder === undefined || hasCurrentTasks(series),
  );
  const successor = findSuccessor(incumbent, candidates, today, (series) =>
    contradicted(series).length > 0
      ? DAYS_TO_OVERRULE
      : countDaysToTakeOver(series, incumbent, today),
  );
  if (!successor) {
    reportTodaysRival(incumbent, others, survey);
    return location;
  }

  const settings = contradicted(successor.series);
  const disagreement = `The daily notes' setting, ${describePattern(incumbent)}, disagrees with the latest notes, whose folder and format are ${describePattern(successor.series)}.`;
  if (settings.includes(CONFIG_PATH)) {
    files.report(
      CONFIG_PATH,
      'misconfigured',
      `${disagreement} The setting is used. To use the notes' own, correct or remove dailyFolder and dailyFormat.`,
      1,
    );
    return location;
  }
  if (!isRenamedByTemplate(files, stated.tool?.template, folder))
    for (const file of settings)
      files.report(
        file,
        'misconfigured',
        `${disagreement} The notes' own are used. Correct the setting.`,
        1,
      );
  return toGuessedLocation(successor);
}

/** Reports a note that looks like today's and has open tasks, if today has no daily note. */
export function reportTodaysRival(used: Incumbent, all: Series[], { files, today }: Survey): void {
  const todaysPath = ({ notes }: Incumbent): string | undefined =>
    notes.find(({ day }) => day === today)?.path;
  // In the daily folder, a name that is only a date is read in any format.
  const isRead = ({ folder, format, hasSlugs }: Series): boolean =>
    folder === used.folder && !hasSlugs && isDateAlone(format);
  if ([used, ...all.filter(isRead)].some(todaysPath)) return;
  const [last = ''] = listDaysUpTo(used.notes, today);
  const hasReplaced = ({ folder, notes }: Series): boolean =>
    folder === used.folder && listDaysUpTo(notes, today).filter((day) => day > last).length > 1;
  const rival = all
    .flatMap((series) =>
      !series.hasWords || hasReplaced(series) ? (todaysPath(series) ?? []) : [],
    )
    .find((path) => mayBeDaily(path, used.folder) && OPEN_TASK.test(files.peek(path)));
  if (rival)
    files.report(
      rival,
      'misconfigured',
      `This note is named for today and has open tasks, but daily notes are taken to be ${describePattern(used)}. If it is one, set dailyFolder and dailyFormat in ${CONFIG_PATH}.`,
      1,
    );
}

const describePattern = ({ folder, format }: Incumbent): string => `"${joinPath(folder, format)}"`;

/** A note of today or yesterday shows that the location is in use, which spares a listing of the whole vault. */
const isInUse = ({ dailyFolder, dailyFormat }: DailyLocation, { files, today }: Survey): boolean =>
  [today, addDays(today, -1)].some((day) =>
    files.has(joinPath(dailyFolder, `${formatDay(day, dailyFormat)}.md`)),
  );

/** An inferred format is one of several that fit, so the setting's format is kept if it fits too. */
function preferFormat(series: Series, format: string): Series {
  const readDay = readDaysIn(series.folder, format);
  const fits = series.notes.every(({ path, day }) => readDay(path) === day);
  return fits ? { ...series, format, hasWords: false, hasSlugs: false } : series;
}

function readDaysIn(
  folder: string,
  format: string,
  hasSlugs?: boolean,
): (path: string) => Day | undefined {
  const readDay = compileDayNames(format, hasSlugs);
  return (path) => readDay(path.slice(joinPath(folder, '').length));
}

/** Says whether the latest notes of the series' folder all belong to that series. */
function leadsItsFolder(series: Series, all: Series[], today: Day): boolean {
  const days = listDaysUpTo(series.notes, today);
  const since = days.slice(0, DAYS_TO_OVERRULE).at(-1) ?? today;
  return all.every(
    ({ folder, hasWords, notes }) =>
      folder !== series.folder ||
      hasWords ||
      listDaysUpTo(notes, today).every((day) => day < since || days.includes(day)),
  );
}
