import type { Deferral } from '../../core/edit';
import type { Priority, Status } from '../../core/task';

/** What a tool's word for a task's state means. */
export type Meaning = Status | Deferral;

/** One tool's way of keeping a task in a note's front matter. Plain data, as a part of the syntax. */
export interface TaskFileFormat {
  tool: string;
  /** Its tasks' paths match. */
  paths: RegExp;
  /** Where a look-up, which does not list the whole vault, searches for its tasks. Empty for everywhere. */
  folder: string;
  /** A task whose path matches is finished, whatever its status says. */
  finishedPaths?: RegExp;
  /** A key that its tasks have. With `value`, the key holds that, or a tag under it. */
  mark: { key: string; value?: string };
  keys: {
    status: string;
    title?: string;
    priority: string;
    due: string;
    /** Without it, a task cannot be postponed. */
    scheduled?: string;
    /** A scheduled date that the tool does not know. It is read, and removed at the next change of day. */
    foreignScheduled?: string;
    /** For a tool whose tasks repeat after an interval. */
    interval?: string;
    /** The time of the last change. */
    modified?: string;
    tags: string;
    requires: string[];
  } & Partial<
    Record<
      'id' | 'parent' | 'start' | 'done' | 'minutes' | 'projects' | 'waitingFor' | 'waitingSince',
      string
    >
  >;
  /** The first word of each meaning is the one that is written. */
  statuses: [word: string, meaning: Meaning][];
  /** The same, from the highest down. */
  priorities: [word: string, priority: Priority | undefined][];
  /** Words that are understood, and would say more than was meant if written. */
  neverWritten?: RegExp;
  archiveTag?: string;
  /** A note's name is its title. The title's key is only for one that no name can hold. */
  isNamedByTitle?: boolean;
  isYaml11?: boolean;
  repeats?: Repeats;
}

/** The keys of a tool whose tasks repeat by an iCalendar rule. */
export interface Repeats {
  rule: string;
  completed: string;
  skipped: string;
  anchor: string;
  created: string;
  /** In the note of one instance: the link to its repeating task, and its day. */
  parent: string;
  occurrence: string;
  /** A deadline moves with every instance, and not only when it would be left behind. */
  movesDue: boolean;
}

export interface TaskFile {
  format: TaskFileFormat;
  fields: Record<string, unknown>;
}

export const USUAL_KEYS = {
  status: 'status',
  title: 'title',
  priority: 'priority',
  due: 'due',
  scheduled: 'scheduled',
  tags: 'tags',
  requires: [],
};

export const USUAL_PRIORITIES: TaskFileFormat['priorities'] = [
  ['high', 'high'],
  ['medium', 'medium'],
  ['low', 'low'],
];

/** A folder's path as a part of a regular expression. */
export const folderPattern = (folder: string): string => folder.replace(/[^\w/ ]/g, '\\$&');

export const mayBeIn = ({ paths }: TaskFileFormat, path: string): boolean => paths.test(path);

/** For a status that the user has named, where the tool only says whether it is finished. */
export function meaningOfWord(word: string, isFinished: boolean): Meaning {
  if (/cancel|abandon|drop|won.?t|reject|expire/i.test(word)) return 'cancelled';
  if (isFinished) return 'done';
  if (/wait|hold|block|review|delegat/i.test(word)) return 'waiting';
  if (/someday|maybe|icebox|draft/i.test(word)) return 'someday';
  return /progress|doing|active|^started|wip/i.test(word) ? 'in-progress' : 'open';
}

/** A front matter value as the texts that it holds. An unquoted `[[link]]` is a list in a list. */
export function textsOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (typeof value === 'object' && value !== null) return textsOf((value as { uid?: unknown }).uid);
  const text =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
      ? String(value).trim()
      : '';
  return text ? [text] : [];
}

/** Backlog.md writes `assignee: @name`, which YAML rejects. The text keeps its length, so that offsets hold. */
export const withoutBareAts = (text: string): string =>
  text.replace(/^(?:assignee|reporter):.*(?:\r?\n\s+- .*)*/gm, (lines) =>
    lines.replace(/(?<=[\s[,])@/g, '_'),
  );
