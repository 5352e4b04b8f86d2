import { Refusal } from '../core/refusal';
import { digest } from './digest';

/** Buffers are an editor's open documents. An open file must change there, so that the editor's Undo works. */
export interface Buffers {
  /** Lists each document that has unsaved changes, under each path of its file. */
  unsaved(): Promise<Map<string, UnsavedText>>;
  /** Finds the open document for a file, by whatever link it was opened. */
  find(realFile: string): Promise<OpenBuffer | undefined>;
  /** Replaces the text, and saves a document that was clean. Returns false if it has changed since `find`. */
  replace(buffer: OpenBuffer, text: string): Promise<boolean>;
}

export interface UnsavedText {
  text: string;
  /** `savedAs` has the `textDigest` of each text that the editor may have last seen on the disk. */
  savedAs: string[];
}

export interface OpenBuffer {
  file: string;
  text: string;
  version: number;
  isDirty: boolean;
}

/** Refuses a change that cannot be made whole while these notes have unsaved text. */
export class UnsavedNotes extends Refusal {
  /** `files` has the notes' real paths, by which an editor can offer to save them. */
  readonly files: string[];

  constructor(notes: { name: string; file: string }[]) {
    const names = notes.map(({ name }) => name).join(' and ');
    super(
      'unsaved',
      `${names} ${notes.length === 1 ? 'has' : 'have'} unsaved text. Save first, and try again. Nothing was changed.`,
    );
    this.files = notes.map(({ file }) => file);
  }
}

/** Hashes a text without regard to its line ends, which an editor makes uniform as it opens a file. */
export const textDigest = (text: string): string => digest(text.replace(/\r\n?/g, '\n'));
