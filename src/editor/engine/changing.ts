import type { App } from '../../app/app';
import type { Observer } from '../../changes/context';
import { UnsavedNotes } from '../../disk/buffers';
import type { Editor, NoteMove } from './protocol';

/** Makes a change with the help of the editor, which saves the notes in the way and moves their tabs. */
export async function changeWithEditor<T>(
  app: App,
  editor: Editor,
  change: (app: App) => Promise<T>,
): Promise<T> {
  const moves: NoteMove[] = [];
  const observer: Observer = {
    onRead: () => undefined,
    onWrite(notes) {
      for (const { vault, path, movedTo } of notes)
        if (movedTo) moves.push({ vault, from: path, to: movedTo });
    },
  };
  for (;;) {
    try {
      const result = await change({ ...app, observer });
      if (moves.length > 0) await editor.followMoves(moves);
      return result;
    } catch (error) {
      // The question is asked once the lock is free, so that no other writer waits for the answer.
      if (!(error instanceof UnsavedNotes && (await editor.offerToSave(error.files)))) throw error;
    }
  }
}
