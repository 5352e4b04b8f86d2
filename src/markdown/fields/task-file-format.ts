import type { Deferral } from '../../core/edit';
import type { Priority, Status } from '../../core/task';
import { isScalar } from '../text/yaml';

/** Each of a tool's words for a task's state has one of these meanings. */
export type StatusMeaning = Status | Deferral;

/**
 * A format is one tool's way of keeping a task in a note's front matter. It is plain data, as a
 * part of the syntax.
 */
export interface TaskFileFormat {
  tool: string;
  /** The path of each of the tool's tasks matches this. */
  paths: RegExp;
  /**
   * A read that does not list the whole vault looks for the tool's tasks in this folder. It is
   * empty if they can be anywhere.
   */
  folder: string;
  /** A task whose path matches is finished, whatever its status says. */
  finishedPaths?: RegExp;
  /** Every task of the tool has this key. With `value`, the key must hold that value or a tag under it. */
  mark: { key: string; value?: string };
  keys: {
    status: string;
    title?: string;
    priority: string;
    due: string;
    /** A tool that has no key for a scheduled date cannot postpone a task. */
    scheduled?: string;
    /**
     * This key holds a scheduled date that the tool itself does not know. It is read, and removed
     * when the task's day is next changed.
     */
    foreignScheduled?: string;
    /** This key holds the interval after which a task repeats. */
    interval?: string;
    /** This key holds the time of the last change. */
    modified?: string;
    tags: string;
    requires: string[];
    /** These keys say whose the task is, beside the `assignee` that any task file may have. */
    assignees?: string[];
    /** These keys name a task that this one is a part of. Unlike `parent`, they count only for claims. */
    partOf?: string[];
  } & Partial<Record<OptionalKey, string>>;
  /** The first word of each meaning is the one that is written. */
  statuses: [word: string, meaning: StatusMeaning][];
  /** The words for priorities run from the highest down, and the first of each is the one that is written. */
  priorities: [word: string, priority: Priority | undefined][];
  /** These words are understood but never written, since they would say more than the user meant. */
  neverWritten?: RegExp;
  /** An assignee that matches this stands for any agent. */
  anyAgent?: RegExp;
  archiveTag?: string;
  /**
   * The tool names a note after its title, and uses the title's key only for a title that no file
   * name can hold.
   */
  isNamedByTitle?: boolean;
  /** The tool writes a dependency as a mapping with a link, where others write an id or a name. */
  linksDependencies?: boolean;
  /** The tool compares ids by their numbers, so that `task-20`, `task-020` and `20` are one. */
  numbersIds?: boolean;
  isYaml11?: boolean;
  /**
   * The tool's dates may have times, which are read in this zone, or else in the system's. The
   * `systemOffsets` are here only for the syntax's fingerprint, so that notes are parsed again when
   * the system's zone changes.
   */
  times?: { timeZone: string | undefined; systemOffsets: number[] };
  repeats?: Repeats;
}

/** A tool whose tasks repeat by an iCalendar rule has these keys. */
export interface Repeats {
  rule: string;
  completed: string;
  skipped: string;
  anchor: string;
  created: string;
  /** The note of a single instance has these two keys: a link to its repeating task, and its day. */
  parent: string;
  occurrence: string;
  /** A deadline moves with every instance, and not only when it would be left behind. */
  movesDue: boolean;
}

type OptionalKey =
  'id' | 'parent' | 'start' | 'done' | 'minutes' | 'projects' | 'waitingFor' | 'waitingSince';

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

/** Escapes a folder's path for a regular expression. */
export const folderPattern = (folder: string): string => folder.replace(/[^\w/ ]/g, '\\$&');

export const mayBeIn = ({ paths }: TaskFileFormat, path: string): boolean => paths.test(path);

/** Guesses the meaning of a status that the user has named, where the tool only says whether it is finished. */
export function guessMeaning(word: string, isFinished: boolean): StatusMeaning {
  if (/cancel|abandon|drop|won.?t|reject|expire/i.test(word)) return 'cancelled';
  if (isFinished) return 'done';
  if (/wait|hold|block|review|delegat/i.test(word)) return 'waiting';
  if (/someday|maybe|icebox|draft/i.test(word)) return 'someday';
  return /progress|doing|active|^started|wip/i.test(word) ? 'in-progress' : 'open';
}

/** Lists the texts that a front matter value holds. To YAML, an unquoted `[[link]]` is a list in a list. */
export function listTexts(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listTexts);
  if (typeof value === 'object' && value !== null)
    return listTexts((value as { uid?: unknown }).uid);
  const text = isScalar(value) ? String(value).trim() : '';
  return text ? [text] : [];
}

/** Backlog.md writes `assignee: @name`, which YAML rejects. The text keeps its length, so that offsets hold. */
export const withoutBareAts = (text: string): string =>
  text.replace(/^(?:assignees?|assigned_to|reporter):.*(?:\r?\n[ \t]*- .*)*/gm, (lines) =>
    lines.replace(/(?<=[\s[,])@/g, '_'),
  );
