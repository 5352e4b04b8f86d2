// A tool call is read as steps, which say what it does to files in terms that every client shares.
import { sep } from 'node:path';

/** In a path or a text, this mark stands for whatever only running the call could tell. No real path has it. */
export const UNKNOWN = '\0';

/** A longer word is some command's text, and no path. */
export const LONGEST_PATH = 1024;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** Content is texts and the texts of files, joined. */
export type Content = (string | { file: string })[];

/**
 * A maker changes a file in a way that cannot be foreseen. Its kind says how its work is told from a
 * save by the user during the call:
 * - `replacer` throws the old text away, so all of the result is its own.
 * - `program` may write anything, and `editor` adds no line of words that it was not given.
 * - `formatter` changes no letter, and `git` leaves the file as the repository has it.
 * - `freshlist` enters its own changes in the log.
 */
export type Maker = 'replacer' | 'program' | 'editor' | 'formatter' | 'git' | 'freshlist';

/**
 * Each `file` is absolute. A file with an unknown part stands for every note that fits it and that the
 * conversation knows, and the step on each of those `isGuessed`. The file of a `discard` is a folder.
 */
export type ToolStep = { file: string; isGuessed?: boolean } & (
  | { kind: 'name' | 'read' | 'remove' | 'checkout' }
  | { kind: 'discard'; which: 'modified' | 'untracked' }
  | { kind: 'write' | 'append'; content: Content }
  | { kind: 'edit'; old: string; new: string; scope: 'first' | 'every' | 'lines' }
  | { kind: 'move'; from: string }
  | { kind: 'run'; maker: Maker }
);

export const ANY_NOTE = `${UNKNOWN}.md`;

export const anyNoteIn = (folder: string): string =>
  folder + (folder.endsWith(sep) ? '' : sep) + ANY_NOTE;

/** No file is opened for this, so a file's text counts as unknown. */
export const toPlainText = (content: Content): string =>
  content.map((part) => (typeof part === 'string' ? part : UNKNOWN)).join('');

export const listFiles = (step: ToolStep): string[] =>
  step.kind === 'move' ? [step.file, step.from] : [step.file];
