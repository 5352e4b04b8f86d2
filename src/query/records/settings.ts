import * as z from 'zod';
import type { FilenameDates } from '../../markdown/dates/filename-dates';

/** The types are in the order in which Obsidian Tasks sorts them. */
export const STATUS_TYPES = [
  'IN_PROGRESS',
  'TODO',
  'ON_HOLD',
  'DONE',
  'CANCELLED',
  'NON_TASK',
] as const;
export type StatusType = (typeof STATUS_TYPES)[number];

export interface NamedStatus {
  name: string;
  type: StatusType;
}

/** These are the Tasks plugin's settings that change a query's result. */
export interface QuerySettings {
  globalQuery: string;
  globalFilter: string;
  presets: Record<string, string>;
  /** Each checkbox symbol has a status. */
  statuses: Record<string, NamedStatus>;
  /** This is set if a day in a note's name schedules its undated tasks. */
  filenameDates: FilenameDates | undefined;
}

export const CORE_STATUSES = {
  ' ': { name: 'Todo', type: 'TODO' },
  '/': { name: 'In Progress', type: 'IN_PROGRESS' },
  x: { name: 'Done', type: 'DONE' },
  '-': { name: 'Cancelled', type: 'CANCELLED' },
} satisfies Record<string, NamedStatus>;

/** The plugin ships this one preset as JavaScript. It is recognised, and never evaluated. */
export const SAME_FOLDER_SCRIPT = 'filter by function task.file.folder === query.file.folder';

const hide = (...options: string[]): string => options.map((each) => `hide ${each}`).join('\n');

export const DEFAULT_QUERY_SETTINGS: QuerySettings = {
  globalQuery: '',
  globalFilter: '',
  presets: {
    this_file: 'path includes {{query.file.path}}',
    this_folder: 'folder includes {{query.file.folder}}',
    this_folder_only: SAME_FOLDER_SCRIPT,
    this_root: 'root includes {{query.file.root}}',
    hide_date_fields: hide(
      'due date',
      'scheduled date',
      'start date',
      'created date',
      'done date',
      'cancelled date',
    ),
    hide_non_date_fields: hide('id', 'depends on', 'recurrence rule', 'on completion', 'priority'),
    hide_query_elements: hide(
      'toolbar',
      'postpone button',
      'edit button',
      'backlink',
      'task count',
    ),
    hide_everything:
      'preset hide_date_fields\npreset hide_non_date_fields\npreset hide_query_elements',
  },
  statuses: CORE_STATUSES,
  filenameDates: undefined,
};

/**
 * Builds the schema of the Tasks plugin's `data.json`. It is a function so that a run with no query
 * builds none.
 */
export function querySettingsSchema(): z.ZodType<QuerySettings> {
  const text = z.string().nullish();
  const presets = z.record(z.string(), z.string()).nullish();
  const statuses = z.array(z.object({ symbol: z.string(), name: text, type: text })).nullish();
  return z
    .object({
      globalQuery: text,
      globalFilter: text,
      presets,
      /** Older versions of the plugin keep presets under this name. */
      includes: presets,
      statusSettings: z.object({ coreStatuses: statuses, customStatuses: statuses }).nullish(),
      useFilenameAsScheduledDate: z.boolean().nullish(),
      filenameAsScheduledDateFormat: text,
      filenameAsDateFolders: z.array(z.string()).nullish(),
    })
    .transform((saved) => {
      const { coreStatuses, customStatuses } = saved.statusSettings ?? {};
      // The list is reversed because the first definition of a symbol is the one that counts.
      const defined = [...(coreStatuses ?? []), ...(customStatuses ?? [])]
        .reverse()
        .map(({ symbol, name, type }): [string, NamedStatus] => [
          symbol,
          { name: name ?? '', type: STATUS_TYPES.find((each) => each === type) ?? 'TODO' },
        ]);
      return {
        globalQuery: saved.globalQuery ?? '',
        globalFilter: saved.globalFilter ?? '',
        presets: saved.presets ?? saved.includes ?? DEFAULT_QUERY_SETTINGS.presets,
        statuses: { ...CORE_STATUSES, ...Object.fromEntries(defined) },
        filenameDates: saved.useFilenameAsScheduledDate
          ? {
              folders: saved.filenameAsDateFolders ?? [],
              format: saved.filenameAsScheduledDateFormat ?? '',
            }
          : undefined,
      };
    });
}
