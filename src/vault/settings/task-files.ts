// These tools keep one file for each task.
import {
  USUAL_KEYS,
  USUAL_PRIORITIES,
  type StatusMeaning,
  type TaskFileFormat,
} from '../../markdown/fields/task-file-format';
import type { Files } from '../files/files';
import { backlog } from './backlog';
import { findTaskNotesFormat } from './tasknotes';

const listWords = (
  byMeaning: Partial<Record<StatusMeaning, string[]>>,
): TaskFileFormat['statuses'] =>
  Object.entries(byMeaning).flatMap(([meaning, words]) =>
    words.map((word): [string, StatusMeaning] => [word, meaning as StatusMeaning]),
  );

const gptme = (): TaskFileFormat => ({
  tool: 'gptme',
  paths: /(?:^|\/)tasks\/(?:archive\/)?[^/]+$/,
  folder: 'tasks',
  mark: { key: 'state' },
  keys: {
    ...USUAL_KEYS,
    status: 'state',
    title: undefined,
    // gptme's one date both holds a task back and is the day on which a postponed task returns.
    start: 'wait',
    scheduled: 'wait',
    foreignScheduled: 'scheduled',
    interval: 'recur',
    waitingFor: 'waiting_for',
    waitingSince: 'waiting_since',
    requires: ['requires', 'depends'],
    assignees: ['assigned_to'],
    partOf: ['parent', 'spawned_from'],
  },
  anyAgent: /^(?:agent|both)$/i,
  statuses: listWords({
    open: ['todo', 'backlog', 'new', 'paused'],
    'in-progress': ['active'],
    waiting: ['waiting', 'ready_for_review'],
    someday: ['someday'],
    done: ['done'],
    cancelled: ['cancelled', 'expired'],
  }),
  priorities: [['urgent', 'highest'], ...USUAL_PRIORITIES],
  // gptme's commit hook allows only the usual three priorities.
  neverWritten: /^urgent$/,
  isYaml11: true,
});

const dendron = (): TaskFileFormat => ({
  tool: 'Dendron',
  paths: /(?:^|[/.])task\.[^/]+\.md$/,
  folder: 'notes',
  mark: { key: 'status' },
  keys: { ...USUAL_KEYS, assignees: ['owner'] },
  statuses: listWords({
    open: ['', 'assigned', 'a'],
    'in-progress': ['wip', 'w'],
    done: ['x', 'done'],
    cancelled: ['dropped', 'd'],
    moved: ['moved', 'm'],
    waiting: ['pending', 'y', 'blocked', 'b', 'delegated', 'l'],
  }),
  priorities: [['H', 'high'], ['M', 'medium'], ['L', 'low'], ...USUAL_PRIORITIES],
});

/** The first tool that recognises a note reads it. A tool with no settings is tried in every vault, by path alone. */
const TASK_FILE_TOOLS: ((files: Files, timeZone?: string) => TaskFileFormat | undefined)[] = [
  findTaskNotesFormat,
  backlog,
  gptme,
  dendron,
];

export const findTaskFileFormats = (files: Files, timeZone?: string): TaskFileFormat[] =>
  TASK_FILE_TOOLS.flatMap((tool) => tool(files, timeZone) ?? []);
