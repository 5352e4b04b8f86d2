import { Refusal } from '../core/refusal';
import { digest } from './digest';

/** An editor's open documents. A file that is open must change there, so that its Undo works. */
export interface Buffers {
  /** Each document that has unsaved changes, by each path of its file. */
  unsaved(): Promise<Map<string, UnsavedText>>;
  /** The open document for a file, by whatever link it was opened. */
  find(realFile: string): Promise<OpenBuffer | undefined>;
  /** Saves it too, unless it had unsaved changes. False if it has changed since `find`. */
  replace(buffer: OpenBuffer, text: string): Promise<boolean>;
}

export interface UnsavedText {
  text: string;
  /** The `textDigest` of what the editor may have last seen on the disk. Empty if that is unknown. */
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
  /** The notes' real paths, by which an editor can offer to save them. */
  readonly files: string[];

  constructor(notes: { name: string; file: string }[]) {
    const names = notes.map(({ name }) => name).join(' and ');
    super(
      `${names} ${notes.length === 1 ? 'has' : 'have'} unsaved text. Save first, and try again. Nothing was changed.`,
    );
    this.files = notes.map(({ file }) => file);
  }
}

/** It ignores line ends, which an editor makes uniform as it opens a file. */
export const textDigest = (text: string): string => digest(text.replace(/\r\n?/g, '\n'));
