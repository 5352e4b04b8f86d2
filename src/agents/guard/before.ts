// This file decides whether a tool call may run.
import { existsSync } from 'node:fs';
import { ignoreFailure } from '../../core/failures';
import { readSettled } from '../../disk/settled';
import { decode, isUtf16 } from '../../markdown/text/encoding';
import { readNoteText, type SeenNotes } from '../memory/notes';
import { foreseeEffects, type ToolEffect } from './effects';
import { leavePending, type TouchedNote } from './pending';
import type { NoteLocation } from './locations';
import type { ScreenedCall } from './screen';
import {
  describeChange,
  describeDeletion,
  describeLosses,
  wordRefusal,
  type Finding,
} from './text';

/** Returns why the call is refused. A call that may run is stored as pending, for the hook after it. */
export async function checkCall(
  screened: ScreenedCall,
  locations: NoteLocation[],
  seenNotes: SeenNotes,
): Promise<string | undefined> {
  const contents = await readContents(locations);
  const read = (file: string): string | undefined =>
    contents.has(file) ? contents.get(file)?.text : readNoteText(file);
  const effects = foreseeEffects(screened.steps, read);
  const notes = locations
    .filter(({ file }) => contents.has(file))
    .map((location) =>
      toTouchedNote(location, effects.get(location.file), contents.get(location.file)),
    );
  const renamed = new Set(notes.flatMap(({ forecast }) => forecast?.movedFrom ?? []));
  const findings = notes.flatMap((note) =>
    checkNote(note, read(note.file), renamed.has(note.file), seenNotes),
  );
  if (findings.length > 0) return wordRefusal(findings, screened.client);
  if (notes.length > 0)
    ignoreFailure(() => leavePending(screened, screened.call, { at: Date.now(), notes }));
  return undefined;
}

interface NoteContent {
  bytes: Buffer;
  text: string;
}

type Contents = Map<string, NoteContent | undefined>;

/** A missing note has no content. One that cannot be read is left out, and so is not guarded. */
async function readContents(locations: NoteLocation[]): Promise<Contents> {
  const contents: Contents = new Map();
  for (const { file } of locations) {
    // An editor that is saving the note has emptied it for a moment, so the read waits for that.
    const read = existsSync(file) ? await readSettled(file).catch(() => null) : undefined;
    const bytes = read?.content?.bytes;
    if (read !== null) contents.set(file, bytes && { bytes, text: decode(bytes).text });
  }
  return contents;
}

function toTouchedNote(
  location: NoteLocation,
  effect: ToolEffect | undefined,
  content: NoteContent | undefined,
): TouchedNote {
  if (!effect?.forecast || !content || content.bytes.equals(Buffer.from(content.text)))
    return { ...location, ...effect };
  // Most tools write UTF-8 into a note that is in UTF-16, and what it then says cannot be foreseen.
  if (isUtf16(content.bytes) && effect.isNamed) effect.forecast.makers.push('program');
  return { ...location, ...effect, formerBytes: content.bytes.toString('base64') };
}

/** Returns the reasons to refuse the call that lie in one note, whose present text is `text`. */
function checkNote(
  note: TouchedNote,
  text: string | undefined,
  isRenamed: boolean,
  seenNotes: SeenNotes,
): Finding[] {
  const { file, path, forecast, isRead } = note;
  if (forecast?.loss === 'known')
    return checkReplacement(note, text, forecast.expected ?? '', seenNotes);
  if (forecast?.loss === 'unknown') return checkReplacement(note, text, undefined, seenNotes);
  // Comparing also brings the copy up to date, so that what is added or deleted during the call stands out.
  const isFollowed = text !== undefined && (forecast ? seenNotes.knows(file) : isRead);
  const copy = isFollowed ? seenNotes.compare(file, text) : undefined;
  const isLost = forecast?.loss === 'removal' && !isRenamed && copy?.hasChanged;
  return isLost ? [describeChange(path, copy.newLines)] : [];
}

/** `text` is undefined if the note does not exist, and `replacement` if it cannot be foreseen. */
function checkReplacement(
  { file, path }: NoteLocation,
  text: string | undefined,
  replacement: string | undefined,
  seenNotes: SeenNotes,
): Finding[] {
  if (text === undefined && !seenNotes.knows(file)) return [];
  const losses = seenNotes.compare(file, text)?.findLosses(replacement);
  const findings = losses ? describeLosses(path, losses) : [];
  if (text !== undefined || findings.length === 0) return findings;
  // A note that is gone cannot be read again, so the agent is stopped only once.
  seenNotes.forget(file);
  return [describeDeletion(path)];
}
