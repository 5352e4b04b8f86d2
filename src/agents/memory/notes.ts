// This file remembers which lines of which notes a conversation has seen.

export interface ChangedNote {
  file: string;
  now: 'changed' | 'gone';
  newLines: string[];
}

/** Notes are named by their real absolute paths. No method throws. */
export class SeenNotes {
  constructor(readonly conversation: { readonly folder: string }) {}

  /** Remembers the lines of a note that an answer held. Parts add up. */
  recordShown(_file: string, _wholeText: string, _shownText: string): void {}

  /** Keeps the conversation's copy as current as it was. Undefined means that there is no such file. */
  acceptOwnWrite(_file: string, _before: string | undefined, _after: string | undefined): void {}

  /** Lists the notes that others have changed since they were read, each change once. */
  takeChanged(): ChangedNote[] {
    return [];
  }
}
