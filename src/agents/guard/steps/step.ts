// A tool call is read as steps, which say what it does to files in terms that every client shares.
import { sep } from 'node:path';

/** In a path or a text, this mark stands for whatever only running the call could tell. No real path has it. */
export const UNKNOWN = '\0';

/** A word that is longer than this is taken for a command's text, and is not looked up as a path. */
export const LONGEST_PATH = 1024;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

/** Content is what a command prints or writes: a row of texts, and of files that stand for their own text. */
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
 * A step is one thing that a tool call does to one file, whose path is absolute:
 * - `name` only mentions the file, as `ls` does, and `read` prints it.
 * - `checkout` replaces it with a text from elsewhere, and `run` lets a maker change it.
 * - `discard` throws away what git has not committed. Its `file` is a folder.
 *
 * A path with an unknown part stands for every note that fits it and that the conversation knows.
 * The step on each of those notes `isGuessed`.
 */
export type ToolStep = { file: string; isGuessed?: boolean } & (
  | { kind: 'name' | 'read' | 'remove' | 'checkout' }
  | { kind: 'discard'; which: 'modified' | 'untracked' }
  | { kind: 'write' | 'append'; content: Content }
  | { kind: 'edit'; old: string; new: string; scope: 'first' | 'every' | 'lines' }
  | { kind: 'move'; from: string }
  | { kind: 'run'; maker: Maker }
);

export const mayWrite = ({ kind }: ToolStep): boolean => kind !== 'name' && kind !== 'read';

export const ANY_NOTE = `${UNKNOWN}.md`;

export const anyNoteIn = (folder: string): string =>
  folder + (folder.endsWith(sep) ? '' : sep) + ANY_NOTE;

/** Joins content without opening any file, so the text of each file in it is unknown. */
export const toPlainText = (content: Content): string =>
  content.map((part) => (typeof part === 'string' ? part : UNKNOWN)).join('');

export const listFiles = (step: ToolStep): string[] =>
  step.kind === 'move' ? [step.file, step.from] : [step.file];
