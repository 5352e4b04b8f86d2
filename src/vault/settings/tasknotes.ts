// TaskNotes is an Obsidian plugin whose keys and words are all settings.
import * as z from 'zod';
import { bareTag } from '../../core/tags';
import { tidyPath } from '../../disk/paths';
import {
  folderPattern,
  guessMeaning,
  listTexts,
  type TaskFileFormat,
} from '../../markdown/fields/task-file-format';
import type { Files } from '../files/files';
import { optionalText } from './layouts/detector';
import { pluginSettings } from './config/obsidian';

const TaskNotes = z.object({
  taskIdentificationMethod: optionalText,
  taskTag: optionalText,
  taskPropertyName: optionalText,
  taskPropertyValue: optionalText,
  excludedFolders: optionalText,
  defaultTaskStatus: optionalText,
  maintainDueDateOffsetInRecurring: z.boolean().nullish(),
  storeTitleInFilename: z.boolean().nullish(),
  fieldMapping: z.record(z.string(), z.unknown()).nullish(),
  customStatuses: z
    .array(z.object({ value: z.string(), isCompleted: z.boolean().nullish() }))
    .nullish(),
  customPriorities: z.array(z.object({ value: z.string() })).nullish(),
});

const USUAL_STATUSES = ['open', 'none', 'in-progress', 'done'];
const USUAL_PRIORITIES = ['high', 'normal', 'low', 'none'];
/** A user's word for a priority is known by holding one of these. */
const PRIORITY_WORDS: TaskFileFormat['priorities'] = [
  ['urgent', 'highest'],
  ['critical', 'highest'],
  ['highest', 'highest'],
  ['high', 'high'],
  ['normal', 'medium'],
  ['medium', 'medium'],
  ['low', 'low'],
  ['lowest', 'lowest'],
  ['none', undefined],
];

export function findTaskNotesFormat(files: Files, timeZone?: string): TaskFileFormat | undefined {
  // A copy of a vault often leaves `.obsidian` behind.
  const isCopy = !files.has('.obsidian') && files.has('TaskNotes');
  const settings = isCopy ? TaskNotes.parse({}) : pluginSettings(files, 'tasknotes', TaskNotes);
  if (!settings) return undefined;
  const key = (name: string, usual = name): string =>
    listTexts(settings.fieldMapping?.[name])[0] ?? usual;
  const isByProperty = settings.taskIdentificationMethod === 'property';
  const statuses =
    settings.customStatuses ??
    USUAL_STATUSES.map((value) => ({ value, isCompleted: value === 'done' }));
  const usual = settings.defaultTaskStatus || 'open';
  const excluded = settings.excludedFolders.split(',').flatMap((folder) => tidyPath(folder) || []);
  const words = settings.customPriorities?.map(({ value }) => value) ?? USUAL_PRIORITIES;
  return {
    tool: 'TaskNotes',
    paths: new RegExp(
      excluded.length > 0 ? `^(?!(?:${excluded.map(folderPattern).join('|')})/)` : '',
    ),
    folder: '',
    mark: isByProperty
      ? { key: settings.taskPropertyName, value: settings.taskPropertyValue }
      : { key: 'tags', value: bareTag(settings.taskTag) || 'task' },
    keys: {
      status: key('status'),
      title: key('title'),
      priority: key('priority'),
      due: key('due'),
      scheduled: key('scheduled'),
      tags: 'tags',
      done: key('completedDate'),
      modified: key('dateModified'),
      minutes: key('timeEstimate'),
      projects: key('projects'),
      // A sub-task in TaskNotes has its parent task among its projects.
      partOf: [key('projects')],
      requires: [key('blockedBy')],
    },
    statuses: statuses
      .toSorted((a, b) => Number(b.value === usual) - Number(a.value === usual))
      .map(({ value, isCompleted }) => [value, guessMeaning(value, isCompleted ?? false)]),
    priorities: PRIORITY_WORDS.flatMap(([known, priority]) =>
      words
        .filter(
          (word) =>
            word.toLowerCase().includes(known) && !word.toLowerCase().includes(`${known}est`),
        )
        .map((word): [string, typeof priority] => [word, priority]),
    ),
    archiveTag: key('archiveTag', 'archived'),
    isNamedByTitle: settings.storeTitleInFilename ?? true,
    linksDependencies: true,
    times: { timeZone, systemOffsets: listSystemOffsets() },
    repeats: {
      rule: key('recurrence'),
      completed: key('completeInstances', 'complete_instances'),
      skipped: key('skippedInstances', 'skipped_instances'),
      anchor: key('recurrenceAnchor', 'recurrence_anchor'),
      created: key('dateCreated'),
      parent: key('recurrenceParent', 'recurrence_parent'),
      occurrence: key('occurrenceDate', 'occurrence_date'),
      movesDue: settings.maintainDueDateOffsetInRecurring ?? false,
    },
  };
}

/** The offsets of winter and summer stand for the system's zone, whose name takes long to look up. */
const listSystemOffsets = (): number[] =>
  [0, 6].map((month) => new Date(new Date().getFullYear(), month).getTimezoneOffset());
