import type { Deferral } from '../../core/edit';
import type { Status } from '../../core/task';
import { USUAL_CARD_DATES, type CardDateStyle } from '../dates/card-dates';
import type { FilenameDates } from '../dates/filename-dates';
import { USUAL_TIME_FORMAT } from '../dates/spell-times';
import type { TaskFileFormat } from './task-file-format';

export type Section = 'tasks' | 'captures' | 'workLog' | 'endOfDay';

/** A syntax is how a vault writes its tasks and headings. It is plain data, so that two can be compared. */
export interface Syntax {
  /** Each checkbox symbol has its meaning here. A symbol that is not here is open, and may be only an icon. */
  statuses: Record<string, Status | 'not-a-task'>;
  /** These symbols mark an open task as on hold. */
  waitingSymbols: string[];
  /** These tags, without their `#`, set a task aside. The first of each list is the one that is written. */
  deferralTags: Record<Deferral, string[]>;
  /** If this is not empty, only checkboxes whose line contains it are tasks. */
  globalFilter: string;
  /** New fields are written in this dialect. Every dialect is always read. */
  dialect: 'emoji' | 'dataview';
  setDoneDate: boolean;
  setCancelledDate: boolean;
  setCreatedDate: boolean;
  recurrenceOnNextLine: boolean;
  removeScheduledDateOnRecurrence: boolean;
  /** A setting says whether to write done dates. Without one, Freshlist does as the vault's ticked tasks do. */
  isDoneDateChosen: boolean;
  /** This is set if a note's name gives its undated tasks their scheduled date. */
  filenameDates: FilenameDates | undefined;
  isLogseq: boolean;
  /** Logseq starts a new task with this word. */
  openKeyword: 'TODO' | 'LATER';
  /**
   * A Kanban board that has no style of its own has this one. A format with no year means the
   * current year, so `readIn` has notes parsed again in the next.
   */
  cardDates: CardDateStyle & { readIn?: number };
  /** A new leading time is written in this format, which is in moment's tokens. */
  timeFormat: string;
  /** The journal is the path of the note that has a section for each day. */
  journal: string | undefined;
  taskFiles: TaskFileFormat[];
  /** The user named the heading for tasks, so no other will do. */
  isTasksSectionChosen: boolean;
  /** These headings open each section of a daily note. The first is used to add a missing one. */
  sections: Record<Section, [string, ...string[]]>;
}

export const DEFAULT_SYNTAX: Syntax = {
  statuses: { '/': 'in-progress', x: 'done', X: 'done', '-': 'cancelled', '>': 'moved' },
  waitingSymbols: [],
  deferralTags: { waiting: ['waiting'], someday: ['someday'] },
  globalFilter: '',
  dialect: 'emoji',
  setDoneDate: true,
  setCancelledDate: true,
  setCreatedDate: false,
  recurrenceOnNextLine: false,
  removeScheduledDateOnRecurrence: false,
  isDoneDateChosen: false,
  filenameDates: undefined,
  isLogseq: false,
  openKeyword: 'TODO',
  cardDates: USUAL_CARD_DATES,
  timeFormat: USUAL_TIME_FORMAT,
  journal: undefined,
  taskFiles: [],
  isTasksSectionChosen: false,
  sections: {
    tasks: ['Tasks'],
    captures: ['Captures', 'Quick Capture', 'Quick Captures'],
    workLog: ['Work Log'],
    endOfDay: ['End-of-Day Check', 'End-of-Day Checks'],
  },
};

export const toFingerprint = (syntax: Syntax): string =>
  JSON.stringify(syntax, (_, value: unknown) => (value instanceof RegExp ? value.source : value));

export const withoutGlobalFilter = (title: string, { globalFilter }: Syntax): string =>
  globalFilter ? title.replace(globalFilter, '').replace('  ', ' ').trim() : title;
