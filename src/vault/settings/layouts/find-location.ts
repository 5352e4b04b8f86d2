// This file finds the daily notes: where the configuration says, else where a tool says, else where the notes show.
import { daysBetween } from '../../../core/day';
import { isWithin, joinPath } from '../../../disk/paths';
import { compileDayNames } from '../../files/daily-names';
import type { Files } from '../../files/files';
import { CONFIG_PATH, type Config } from '../config/config';
import { USUAL_FORMATS, type DailySettings, type PeriodSettings } from './detector';
import { guessDaily } from './guess';
import {
  toGuessedLocation,
  rememberSeries,
  spellIn,
  type DailyLocation,
  type Survey,
} from './location';
import { PARA_DAILY_FOLDER } from './para';
import { findSeries, findSeriesNamed, RECENT_DAYS, type DatedNote, type Series } from './series';
import { followNotes, holdsTask, reportTodaysRival } from './stale-settings';
import { findJournal, guessPeriod } from './without-dailies';

/** PARA's daily folder holds only days in the usual format, and names that are no date at all. */
const PARA_NAME = /^(?:\d{4}-\d\d-\d\d\.(?:md|markdown)|\D*)$/i;

export const tidyFormat = (format = ''): string => format.replace(/^\/+|\/+$|\.md$/g, '');

export async function findLocation(
  config: Config,
  tool: DailySettings | undefined,
  periods: PeriodSettings[],
  survey: Survey,
): Promise<DailyLocation> {
  const { files } = survey;
  const format = tidyFormat(config.dailyFormat);
  const own = toToolLocation(files, tool);
  const location = config.dailyFolder
    ? await findConfiguredLocation(spellIn(files, config.dailyFolder), own, survey)
    : (own ?? findParaLocation(files));
  if (!location) return guessLocation(format, periods, survey);
  const isToolsFormat = tool?.format !== undefined && location.dailyFormat === own?.dailyFormat;
  const stated = {
    folder: config.dailyFolder ? CONFIG_PATH : tool?.folder ? tool.file : undefined,
    format: format ? CONFIG_PATH : isToolsFormat ? tool.file : undefined,
    tool,
  };
  return followNotes({ ...location, dailyFormat: format || location.dailyFormat }, stated, survey);
}

function toToolLocation(files: Files, tool: DailySettings | undefined): DailyLocation | undefined {
  if (tool?.folder === undefined) return undefined;
  return {
    dailyFolder: spellIn(files, tool.folder || (tool.defaultFolder ?? '')),
    dailyFormat: tidyFormat(tool.format) || USUAL_FORMATS.day,
    why: `${tool.tool}, from ${tool.file}`,
    isGuessed: false,
  };
}

/** The configuration names the folder. The format is the tool's if that fits, and else is guessed from the notes. */
async function findConfiguredLocation(
  dailyFolder: string,
  own: DailyLocation | undefined,
  survey: Survey,
): Promise<DailyLocation> {
  const { today } = survey;
  const location = { dailyFolder, why: `Configured, in ${CONFIG_PATH}`, isGuessed: false };
  if (own?.dailyFolder === dailyFolder) return { ...location, dailyFormat: own.dailyFormat };
  const paths = (await survey.listNotes(dailyFolder)).filter((path) => isWithin(path, dailyFolder));
  const names = paths.map((path) => path.slice(joinPath(dailyFolder, '').length));
  if (own && names.some(compileDayNames(own.dailyFormat)))
    return { ...location, dailyFormat: own.dailyFormat };
  // The user has said that these are daily notes, so they are scored as if their folder were named "daily".
  const asDaily = names.map((name) => `daily/${name}`);
  const all = rememberSeries(survey, `in ${dailyFolder}`, paths, () =>
    findSeries(asDaily, today).filter(({ folder }) => folder === 'daily'),
  );
  const { format = USUAL_FORMATS.day, hasSlugs } = guessDaily(all, today)?.series ?? {};
  return { ...location, dailyFormat: format, hasSlugs };
}

function makeGuess(files: Files, folder: string, format: string, why: string): DailyLocation {
  return { dailyFolder: spellIn(files, folder), dailyFormat: format, why, isGuessed: true };
}

function findParaLocation(files: Files): DailyLocation | undefined {
  const folder = PARA_DAILY_FOLDER;
  return files.has(folder) && files.namesIn(folder).every((name) => PARA_NAME.test(name))
    ? makeGuess(files, folder, USUAL_FORMATS.day, `PARA, since there is a ${folder} folder`)
    : undefined;
}

/** Guesses the folder, and also the format unless the configuration gives one as `format`. */
async function guessLocation(
  format: string,
  periods: PeriodSettings[],
  survey: Survey,
): Promise<DailyLocation> {
  const { files, today } = survey;
  const usual = makeGuess(
    files,
    files.has('0-Inbox') ? PARA_DAILY_FOLDER : 'Daily',
    format || USUAL_FORMATS.day,
    'The default, since there are no settings or date-named notes',
  );
  const paths = await survey.listNotes(
    files.has(PARA_DAILY_FOLDER) ? files.spell(PARA_DAILY_FOLDER) : '',
  );
  const all = rememberSeries(survey, `named ${format}`, paths, () => {
    const named = format ? findSeriesNamed(paths, format, today) : [];
    return named.length > 0 ? named : findSeries(paths, today);
  });
  const found = guessDaily(all, today);
  if (format) {
    const location = found ? { ...toGuessedLocation(found), dailyFormat: format } : usual;
    return followNotes(location, { format: CONFIG_PATH }, survey);
  }
  if (found) {
    const strays = findTopStrays(found.series, all, survey);
    if (found.doubt)
      files.report(
        found.series.notes[0]?.path ?? '',
        'misconfigured',
        `Daily notes are taken to be those like this one. ${found.doubt}. To settle it, set dailyFolder and dailyFormat in ${CONFIG_PATH}.`,
        1,
      );
    else if (!strays.some(({ day }) => day === today)) reportTodaysRival(found.series, all, survey);
    return toGuessedLocation({ ...found, former: [...found.former, ...strays] });
  }

  const period = periods[0] ?? guessPeriod(paths);
  if (period) {
    const why = `A note for each ${period.period}, since there are no daily notes`;
    return { ...makeGuess(files, period.folder, tidyFormat(period.format), why), period };
  }
  const journal = findJournal(files, paths);
  if (journal) return { ...usual, why: `One journal, ${journal}, with dates as headings`, journal };
  return { ...usual, listNote: paths.find((path) => /^(?:to-?dos?|tasks)\.md$/i.test(path)) };
}

/** A tool that has no settings makes a day's note in the top folder, and its owner may move it later or never. */
function findTopStrays(used: Series, all: Series[], { files, today }: Survey): DatedNote[] {
  if (used.folder === '') return [];
  return all
    .flatMap(({ folder, hasWords, notes }) => (folder === '' && !hasWords ? notes : []))
    .filter(({ path, day }) => daysBetween(day, today) <= RECENT_DAYS && holdsTask(files, path));
}
