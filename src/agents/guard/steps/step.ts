// A tool call is read as steps, which say what it does to files in terms that every client shares.

/** Content is texts and the texts of files, joined. It is undefined if it cannot be known before the call runs. */
export type Content = (string | { file: string })[] | undefined;

/**
 * A maker changes a file in a way that cannot be foreseen. Its kind says how its work is told from a
 * save by the user during the call:
 * - `trusted` replaces the file, so all of the result is its own.
 * - `program` may write anything, and `editor` adds no line of words that it was not given.
 * - `formatter` changes no letter, and `git` leaves the file as the repository has it.
 * - `freshlist` enters its own changes in the log.
 */
export type Maker = 'trusted' | 'program' | 'editor' | 'formatter' | 'git' | 'freshlist';

/** Each `file` is absolute. With `isSwept`, the call names only a folder above it. */
export type Step = { file: string; isSwept?: boolean } & (
  | { kind: 'name' | 'read' | 'remove' | 'checkout' }
  | { kind: 'write' | 'append'; content: Content }
  | { kind: 'edit'; old: string; new: string; scope: 'first' | 'every' | 'lines' }
  | { kind: 'move'; from: string }
  | { kind: 'run'; maker: Maker }
);

/** A step on a folder stands for one on each note beneath it that the conversation knows. Freshlist's own is on every folder. */
export const EVERY_FOLDER = '';

export const joinContents = (contents: Content[]): Content =>
  contents.includes(undefined) ? undefined : contents.flatMap((content) => content ?? []);

/** Returns undefined unless the content is known, and names no file. */
export const toPlainText = (content: Content): string | undefined =>
  content?.every((part) => typeof part === 'string') ? content.join('') : undefined;
