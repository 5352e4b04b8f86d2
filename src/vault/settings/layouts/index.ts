import { tidyPath } from '../../../disk/paths';
import { namesOneDay } from '../../files/daily-names';
import type { Files } from '../../files/files';
import { CONFIG_PATH, type Config } from '../config/config';
import { dailyNotes } from './daily-notes';
import { dendron } from './dendron';
import {
  USUAL_FORMATS,
  type DailySettings,
  type Detector,
  type Period,
  type PeriodSettings,
} from './detector';
import { findLocation, tidyFormat } from './find-location';
import { foam } from './foam';
import { journals } from './journals';
import { spellIn, type DailyLocation, type Survey } from './location';
import { logseq } from './logseq';
import type { LAYOUT_MARKS } from './marks';
import { para, readConventions } from './para';
import { periodicNotes } from './periodic-notes';
import { findTemplate, type DailyTemplate } from './templates';

/** The first detector that answers says where the daily notes are. */
const DETECTORS: Record<keyof typeof LAYOUT_MARKS, Detector> = {
  para,
  journals,
  periodicNotes,
  dailyNotes,
  logseq,
  foam,
  dendron,
};

/** A setting is unusable if it still has a variable that no detector could fill, such as `$NAME` or `{{name}}`. */
const UNRESOLVED = /\$\{?[A-Z]\w*\}?|\{\{[^{}]*\}\}|<%/;

/** A layout says where a vault keeps things. Its paths are spelled as on the disk. */
export interface Layout extends DailyLocation, Pick<DailySettings, 'refusal'> {
  template: DailyTemplate | undefined;
  periods: PeriodSettings[];
  inboxFolder: string | undefined;
  projectsFolder: string | undefined;
}

export async function findLayout(config: Config, survey: Survey): Promise<Layout> {
  const { files } = survey;
  const tool = detectTool(files);
  const conventions = readConventions(files);
  const periods = (['week', 'month'] as const).flatMap(
    (period) => detectPeriod(files, period) ?? [],
  );
  const location = await findLocation(config, tool, periods, survey);

  for (const key of ['dailyFolder', 'inboxFolder', 'projectsFolder'] as const) {
    const path = tidyPath(config[key] ?? '');
    if (path && !files.has(path))
      files.report(
        CONFIG_PATH,
        'misconfigured',
        `${key} names the folder "${path}", which does not exist.`,
        1,
      );
  }
  const folder = (name: string, configured: string | undefined): string | undefined =>
    configured && tidyPath(configured) !== undefined
      ? spellIn(files, configured)
      : findTopFolder(files, name);
  return {
    ...location,
    template: findTemplate(files, config, location, tool),
    refusal: tool?.refusal,
    periods,
    inboxFolder: folder('inbox', config.inboxFolder || conventions?.['inbox-folder']),
    projectsFolder: folder('projects', config.projectsFolder || conventions?.['projects-folder']),
  };
}

function detectPeriod(files: Files, period: Period): PeriodSettings | undefined {
  const settings = journals(files, period) ?? periodicNotes(files, period);
  if (!settings) return undefined;
  const { folder = '', template } = settings;
  const format = settings.format || USUAL_FORMATS[period];
  const isUsable = tidyPath(`${folder}/${format}`) !== undefined && !UNRESOLVED.test(format);
  return isUsable ? { period, folder, format, template } : undefined;
}

function detectTool(files: Files): DailySettings | undefined {
  for (const detect of Object.values(DETECTORS)) {
    const settings = detect(files);
    const fault = settings && findFault(settings);
    if (fault)
      files.report(settings.file, 'misconfigured', `These settings were not used: ${fault}.`);
    else if (settings) return settings;
  }
  return undefined;
}

function findFault({ folder = '', format = '', template = '' }: DailySettings): string | undefined {
  const outside = [folder, format, template].find((path) => tidyPath(path) === undefined);
  if (outside !== undefined) return `"${outside}" is outside the vault`;
  const variable = UNRESOLVED.exec(folder + format)?.[0];
  if (variable) return `Freshlist cannot fill ${variable}`;
  return format && !namesOneDay(tidyFormat(format))
    ? `the format "${format}" does not name one day`
    : undefined;
}

/** Finds a top-level folder in any case, and with any prefix that is no word: `0-Inbox`, `01 Inbox`, `_inbox`. */
const findTopFolder = (files: Files, name: string): string | undefined =>
  files
    .entries('')
    .find(
      (entry) =>
        !entry.isFile() &&
        !entry.name.startsWith('.') &&
        entry.name.replace(/^\P{L}+/u, '').toLowerCase() === name,
    )?.name;
