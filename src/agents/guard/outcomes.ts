// This file works out what a call has really done to each note that it touched.
import { takeOutLogged, type FileChange } from '../../changes/file-changes';
import { ignoreFailure } from '../../core/failures';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import type { ToolCall } from '../clients/event';
import { listLines } from '../memory/note-lines';
import type { Forecast } from './effects';
import { isAsInGit } from './git';
import type { OpenVaults } from './open-vaults';
import { findOwnPart, type OwnPart } from './own-part';
import type { PendingCall, TouchedNote } from './pending';

/** This is a note as the call has left it. */
export interface LeftNote extends TouchedNote {
  bytes: Buffer | undefined;
  text: string | undefined;
}

/** An outcome sets what a call was expected to do to a note beside what it did. */
export interface NoteOutcome {
  note: LeftNote;
  /** The note was moved here from this one. */
  source: LeftNote | undefined;
  forecast: Forecast;
  own: OwnPart;
  /** The agent's own tools left this text. Freshlist's command line may have changed it further, and has logged that itself. */
  after: string | undefined;
}

/** A note that cannot be read any more is left out. */
export const readLeftNotes = ({ notes }: PendingCall, call: ToolCall): LeftNote[] =>
  notes.flatMap((note) => ignoreFailure(() => readLeftNote(note, call)) ?? []);

function readLeftNote(note: TouchedNote, { replaced }: ToolCall): LeftNote {
  const bytes = readBytes(note.file);
  const left = { ...note, bytes, text: bytes && decode(bytes).text };
  const { forecast, formerBytes } = note;
  // A client's report of what it replaced is of no use where it may have decoded the note wrongly.
  if (forecast?.loss !== 'known' || !replaced || formerBytes) return left;
  // The user may have saved the note after it was checked, while the call awaited their approval.
  const isOvertaken = listLines(replaced).join('\n') !== listLines(forecast.before).join('\n');
  return isOvertaken
    ? { ...left, forecast: { ...forecast, before: replaced, makers: ['replacer'] } }
    : left;
}

export function listOutcomes(
  notes: LeftNote[],
  call: ToolCall,
  since: number,
  vaults: OpenVaults,
): NoteOutcome[] {
  const input = JSON.stringify(call.input ?? '');
  const sources = pairMoves(notes);
  // A move within a vault is one outcome, which belongs to the note at its new path.
  const renamed = new Set(
    [...sources].flatMap(([to, from]) => (to.root === from.root ? from : [])),
  );
  return notes.flatMap((note) => {
    const { file, root, path, text } = note;
    const source = sources.get(note);
    if (!note.forecast || renamed.has(note)) return [];
    const forecast = source ? { ...note.forecast, before: source.forecast?.before } : note.forecast;
    const after = forecast.makers.includes('freshlist')
      ? takeOutLogged(vaults.findLog(root), path, text, since)
      : text;
    const own = findOwnPart(forecast, after, input, () => isAsInGit(file));
    return { note, source, forecast, own, after };
  });
}

/** Maps each note that a move created to the note that it was moved from. A move over another note is a write and a removal. */
function pairMoves(notes: LeftNote[]): Map<LeftNote, LeftNote> {
  const gone = new Map(
    notes.flatMap((note) =>
      note.text === undefined && note.forecast?.before !== undefined ? [[note.file, note]] : [],
    ),
  );
  return new Map(
    notes.flatMap((note) => {
      const source = gone.get(note.forecast?.movedFrom ?? '');
      const isNew = note.forecast?.before === undefined && note.text !== undefined;
      return source && isNew ? [[note, source]] : [];
    }),
  );
}

/** Returns what the log of the note's vault is to hold, if anything. */
export function toFileChange({
  note,
  source,
  forecast,
  own,
  after,
}: NoteOutcome): FileChange | undefined {
  // A note that comes from another vault is new in this one.
  const from = source?.root === note.root ? source.path : undefined;
  const before = source && !from ? undefined : own.base;
  if (before === after && !from) return undefined;
  const isExact = before !== undefined && before === forecast.before;
  const formerBytes = isExact ? findLostBytes(before, source ?? note, note) : undefined;
  return { path: note.path, from, before, after, formerBytes };
}

/**
 * An undo writes a note's former text in the encoding that the note has now. If that would not give the
 * former bytes, this returns them in base64 for the log.
 */
function findLostBytes(
  text: string,
  { formerBytes }: LeftNote,
  { bytes = Buffer.of() }: LeftNote,
): string | undefined {
  const former = formerBytes ? Buffer.from(formerBytes, 'base64') : Buffer.from(text);
  return decode(bytes).encode?.(text).equals(former) ? undefined : former.toString('base64');
}
