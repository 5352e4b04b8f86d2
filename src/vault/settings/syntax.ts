import * as z from 'zod';
import { bareTag } from '../../core/tags';
import { makeFilenameDates } from '../../markdown/dates/filename-dates';
import { DEFAULT_SYNTAX, type Section, type Syntax } from '../../markdown/fields/syntax';
import type { Layout } from './layouts';
import type { Files } from '../files/files';
import type { Config } from './config/config';
import { findPlannerTimeFormat } from './day-planner';
import { findCardDates } from './kanban';
import { optionalText } from './layouts/detector';
import { isLogseq, readOpenKeyword } from './layouts/logseq';
import { readConventions } from './layouts/para';
import { pluginSettings, TASKS_PLUGIN } from './config/obsidian';
import { findTaskFileFormats } from './task-files';

const STATUS_TYPES: Record<string, Syntax['statuses'][string]> = {
  IN_PROGRESS: 'in-progress',
  DONE: 'done',
  CANCELLED: 'cancelled',
  NON_TASK: 'not-a-task',
};

const Statuses = z.array(z.object({ symbol: z.string(), type: optionalText })).nullish();

const TasksSettings = z.object({
  globalFilter: optionalText,
  taskFormat: optionalText,
  setDoneDate: z.boolean().default(true),
  setCancelledDate: z.boolean().default(true),
  setCreatedDate: z.boolean().default(false),
  recurrenceOnNextLine: z.boolean().default(false),
  removeScheduledDateOnRecurrence: z.boolean().default(false),
  useFilenameAsScheduledDate: z.boolean().nullish(),
  filenameAsScheduledDateFormat: optionalText,
  filenameAsDateFolders: z.array(z.string()).nullish(),
  statusSettings: z.object({ coreStatuses: Statuses, customStatuses: Statuses }).nullish(),
});

/** Finds how this vault writes tasks and headings, from its configuration and its tools' settings. */
export function findSyntax(
  files: Files,
  config: Config,
  { journal }: Pick<Layout, 'journal'>,
): Syntax {
  const conventions = readConventions(files);
  const named = (section: Section, heading: string | undefined): Syntax['sections'][Section] => {
    const name = heading?.replace(/^#+\s/, '').replace(/\s+/g, ' ').trim();
    return name ? [name] : DEFAULT_SYNTAX.sections[section];
  };
  return {
    ...DEFAULT_SYNTAX,
    ...readTasksSyntax(files),
    ...(config.doneDate !== undefined && {
      setDoneDate: config.doneDate,
      setCancelledDate: config.doneDate,
      isDoneDateChosen: true,
    }),
    isLogseq: isLogseq(files),
    openKeyword: readOpenKeyword(files),
    journal,
    taskFiles: findTaskFileFormats(files, config.timeZone),
    cardDates: findCardDates(files),
    timeFormat: findPlannerTimeFormat(files),
    isTasksSectionChosen: Boolean(config.tasksSection),
    deferralTags: {
      waiting: config.waitingTags.map(bareTag),
      someday: config.somedayTags.map(bareTag),
    },
    sections: {
      tasks: named('tasks', config.tasksSection),
      captures: named('captures', config.captureSection || conventions?.['capture-section']),
      workLog: named('workLog', config.workLogSection || conventions?.['work-log-section']),
      endOfDay: named(
        'endOfDay',
        config.endOfDaySection || conventions?.['end-of-day-check-section'],
      ),
    },
  };
}

function readTasksSyntax(files: Files): Partial<Syntax> {
  const settings = pluginSettings(files, TASKS_PLUGIN, TasksSettings);
  if (!settings) return {};
  const {
    taskFormat,
    statusSettings,
    useFilenameAsScheduledDate,
    filenameAsScheduledDateFormat: format,
    filenameAsDateFolders: folders,
    ...habits
  } = settings;
  const statuses = { ...DEFAULT_SYNTAX.statuses };
  const { coreStatuses, customStatuses } = statusSettings ?? {};
  const defined = [...(coreStatuses ?? []), ...(customStatuses ?? [])];
  for (const { symbol, type } of defined) {
    if (symbol) statuses[symbol] = (type ? STATUS_TYPES[type] : statuses[symbol]) ?? 'open';
  }
  const waitingSymbols = defined.flatMap(({ symbol, type }) =>
    symbol && type === 'ON_HOLD' ? symbol : [],
  );
  return {
    ...habits,
    statuses,
    waitingSymbols,
    isDoneDateChosen: true,
    filenameDates: useFilenameAsScheduledDate
      ? makeFilenameDates(folders ?? [], format)
      : undefined,
    dialect: taskFormat === 'dataview' ? 'dataview' : 'emoji',
  };
}
