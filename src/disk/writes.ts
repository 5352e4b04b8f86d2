// Turns a transaction into the steps that make it, and refuses now whatever would stop one later.
import { Refusal } from '../core/refusal';
import { UnsavedNotes } from './buffers';
import type { FileStep } from './change-file';
import type { Records } from './journal';
import { cannotWrite, prepareStep, type OpenFile } from './open-file';

/** A file that moves gets another name, and keeps its mode and its modification time. */
export interface FileMove {
  from: string;
  to: string;
}

export interface Transaction {
  /**
   * `texts` has the new text of files that were read, by name. Undefined deletes a file. A file
   * that gains a line comes before the one that loses it. The text of a file that moves is under
   * its old name.
   */
  texts: Map<string, string | undefined>;
  /** A file that is named here gets these very bytes for its new text, whatever its encoding is now. */
  bytes?: Map<string, Buffer>;
  /** Both names of each move must have been read, and the second found free. */
  moves?: FileMove[];
  records: Records;
}

export interface Write {
  open: OpenFile;
  /** `text` is undefined if the step must not go through an editor's buffer, even where there is one. */
  text?: string;
  step: FileStep;
}

export function listWrites(
  { texts, bytes, moves = [] }: Transaction,
  opened: Map<string, OpenFile>,
): Write[] {
  const openedAs = (name: string): OpenFile => {
    const open = opened.get(name);
    if (!open) throw new Error(`${name} was not read before it was written.`);
    const given = bytes?.get(name);
    // An editor would save the text in its own encoding, so given bytes bypass it unless it has unsaved text.
    return given && !open.buffer?.isDirty
      ? { ...open, buffer: undefined, encode: () => given }
      : open;
  };
  const moved = new Set(moves.map(({ from }) => from));
  const edits = [...texts].filter(([name]) => !moved.has(name));
  const writes = [
    ...moves.flatMap(({ from, to }) => listMove(openedAs(from), openedAs(to), texts.get(from))),
    ...listEdits(edits.map(([name, text]) => [openedAs(name), text])),
  ];
  // The editor's Revert would take back one note's part alone, and a line that had moved into that
  // note would be lost.
  const unsaved = writes.map(({ open }) => open).filter(({ buffer }) => buffer?.isDirty);
  if (writes.length > 1 && unsaved.length > 0) throw new UnsavedNotes(unsaved);
  return writes;
}

function listEdits(edits: [OpenFile, string | undefined][]): Write[] {
  const writes = new Map<string, Write>();
  for (const [open, text] of edits) {
    if (text === open.text) continue;
    const twin = writes.get(open.identity);
    if (twin && twin.text !== text)
      throw cannotWrite(
        open.name,
        new Refusal('unsafe', `it is the same file as ${twin.open.name}`),
      );
    if (!twin) writes.set(open.identity, { open, text, step: prepareStep(open, text) });
  }
  return [...writes.values()];
}

/** The copy is made first, so that a writer which is killed between the two loses nothing. */
function listMove(source: OpenFile, target: OpenFile, text = source.text): Write[] {
  const { bytes, attributes } = source;
  if (!bytes || target.bytes) throw new Error(`${source.name} cannot become ${target.name}.`);
  const after = text === source.text ? bytes : prepareStep(source, text).after;
  const write = (open: OpenFile, contents: Pick<FileStep, 'before' | 'after'>): Write => ({
    open,
    step: { file: open.file, name: open.name, attributes, ...contents },
  });
  return [
    write(target, { before: undefined, after }),
    write(source, { before: bytes, after: undefined }),
  ];
}
