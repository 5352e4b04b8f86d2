// Backlog.md keeps a project's tasks in a folder of the repository.
import * as z from 'zod';
import { PRIORITIES, type Priority } from '../../core/task';
import { tidyPath } from '../../disk/paths';
import {
  folderPattern,
  guessMeaning,
  USUAL_KEYS,
  USUAL_PRIORITIES,
  type TaskFileFormat,
} from '../../markdown/fields/task-file-format';
import { parseMapping } from '../../markdown/text/yaml';
import type { Files } from '../files/files';
import { optionalText } from './layouts/detector';

const ROOT_CONFIG = 'backlog.config.yml';
const USUAL_FOLDERS = ['backlog', '.backlog'];
const USUAL_STATUSES = ['To Do', 'In Progress', 'Done'];
/** Row N says what a list of N priority labels stands for. A longer list has more labels in the middle. */
const RANKS: Priority[][] = [
  ['high'],
  ['high', 'low'],
  ['high', 'medium', 'low'],
  ['highest', 'high', 'medium', 'low'],
];

const Words = z.array(z.union([z.string(), z.number().transform(String)])).nullish();
const Settings = z.object({
  backlog_directory: optionalText,
  backlogDirectory: optionalText,
  statuses: Words,
  priorities: Words,
});

interface Backlog {
  folder: string;
  settings: z.infer<typeof Settings> | undefined;
}

/** The settings at the root come first, and only they can name another folder. */
function findBacklog(files: Files): Backlog | undefined {
  const read = (path: string): Backlog['settings'] => files.settings(path, Settings, parseMapping);
  const [configured] = USUAL_FOLDERS.flatMap((folder) =>
    [`${folder}/config.yml`, `${folder}/config.yaml`]
      .filter((path) => files.has(path))
      .map((path) => ({ folder, path })),
  );
  if (!files.has(ROOT_CONFIG))
    return configured && { folder: configured.folder, settings: read(configured.path) };
  const settings = read(ROOT_CONFIG);
  const named = settings && tidyPath(settings.backlog_directory || settings.backlogDirectory);
  const folder = [named, configured?.folder, ...USUAL_FOLDERS.filter((each) => files.has(each))];
  return { folder: folder.find(Boolean) ?? 'backlog', settings };
}

/** Finds Backlog.md's folders of tasks, which may be hidden, and its drafts, which the tool itself does not list. */
export function findBacklogFolders(files: Files): { tasks: string[]; drafts: string[] } {
  const folder = findBacklog(files)?.folder;
  const within = (...names: string[]): string[] =>
    folder ? names.map((name) => `${folder}/${name}`) : [];
  return { tasks: within('tasks', 'completed', 'archive/tasks'), drafts: within('drafts') };
}

export function backlog(files: Files): TaskFileFormat | undefined {
  const found = findBacklog(files);
  if (!found) return undefined;
  const { statuses, priorities } = found.settings ?? {};
  const words = statuses?.length ? statuses : USUAL_STATUSES;
  const folder = folderPattern(files.spell(found.folder));
  return {
    tool: 'Backlog.md',
    paths: new RegExp(`^${folder}/(?:tasks|completed|archive/(?:tasks|drafts))/`, 'i'),
    folder: files.spell(found.folder),
    finishedPaths: new RegExp(`^${folder}/completed/`, 'i'),
    mark: { key: 'id' },
    keys: {
      ...USUAL_KEYS,
      id: 'id',
      parent: 'parent_task_id',
      due: 'due_date',
      scheduled: undefined,
      foreignScheduled: 'scheduled',
      tags: 'labels',
      requires: ['dependencies'],
    },
    statuses: words.map((word, index) => [
      word,
      index === words.length - 1 ? 'done' : guessMeaning(word, /^done$/i.test(word)),
    ]),
    priorities: priorities?.length ? rankPriorities(priorities) : USUAL_PRIORITIES,
    neverWritten: /review/i,
    numbersIds: true,
    isYaml11: true,
  };
}

/** The labels run from the highest down. A label such as High means what it says, and the rest fit around it. */
function rankPriorities(labels: string[]): TaskFileFormat['priorities'] {
  const words = labels.map((label) => label.trim().replace(/\s+/g, ' ').toLowerCase());
  const [high, low] = [words.indexOf('high'), words.indexOf('low')];
  const rank = (index: number): Priority => {
    if (index < high) return 'highest';
    if (low >= 0 && index > low) return 'lowest';
    if (high >= 0 && low >= 0) return 'medium';
    const fromEnd = words.length - index;
    const place = index < 2 ? index : fromEnd <= 2 ? PRIORITIES.length - fromEnd : 2;
    return RANKS[words.length - 1]?.[index] ?? PRIORITIES[place] ?? 'medium';
  };
  return words.map((word, index) => [
    word,
    PRIORITIES.find((each) => each === word) ?? rank(index),
  ]);
}
