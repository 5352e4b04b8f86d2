// This file decides whether a tool call may run.
import { existsSync } from 'node:fs';
import { ignoreFailure } from '../../core/failures';
import { readSettled } from '../../disk/settled';
import { decode, isUtf16 } from '../../markdown/text/encoding';
import { readNoteText, type SeenNotes } from '../memory/notes';
import { foreseeEffects } from './effects';
import { leavePending, type TouchedNote } from './pending';
import type { Place } from './places';
import type { Case } from './screen';
import {
  describeChange,
  describeDeletion,
  describeLosses,
  wordRefusal,
  type Finding,
} from './text';

/** Returns why the call is refused. If it is not, this leaves what the hook after it needs. */
export async function checkCall(
  found: Case,
  places: Place[],
  seen: SeenNotes,
): Promise<string | undefined> {
  const contents = await readContents(places);
  const read = (file: string): string | undefined =>
    contents.has(file) ? contents.get(file)?.text : readNoteText(file);
  const effects = foreseeEffects(found.steps, read);
  const notes = places
    .filter(({ file }) => contents.has(file))
    .map((place): TouchedNote => {
      const [effect, content] = [effects.get(place.file), contents.get(place.file)];
      if (!effect?.change || !content || content.bytes.equals(Buffer.from(content.text)))
        return { ...place, ...effect };
      // Most tools write UTF-8 into such a note, and what it then says cannot be foreseen.
      if (isUtf16(content.bytes) && effect.isNamed) effect.change.makers.push('program');
      return { ...place, ...effect, formerBytes: content.bytes.toString('base64') };
    });
  const renamed = new Set(notes.flatMap(({ change }) => change?.movedFrom ?? []));
  const findings = notes.flatMap((note) =>
    findLosses(note, read(note.file), renamed.has(note.file), seen),
  );
  if (findings.length > 0) return wordRefusal(findings, found.client);
  if (notes.length > 0)
    ignoreFailure(() => leavePending(found, found.call, { at: Date.now(), notes }));
  return undefined;
}

type Contents = Map<string, { bytes: Buffer; text: string } | undefined>;

/** A missing note has no content. One that cannot be read is left out, and so is not guarded. */
async function readContents(places: Place[]): Promise<Contents> {
  const contents: Contents = new Map();
  for (const { file } of places) {
    // An editor that is saving the note has emptied it for a moment, so the read waits for that.
    const read = existsSync(file) ? await readSettled(file).catch(() => null) : undefined;
    const bytes = read?.content?.bytes;
    if (read !== null) contents.set(file, bytes && { bytes, text: decode(bytes).text });
  }
  return contents;
}

function findLosses(
  { file, path, change, isRead }: TouchedNote,
  text: string | undefined,
  isRenamed: boolean,
  seen: SeenNotes,
): Finding[] {
  if (change?.loss === 'known' || change?.loss === 'unknown') {
    if (text === undefined && !seen.knows(file)) return [];
    const next = change.loss === 'known' ? (change.expected ?? '') : undefined;
    const losses = seen.compare(file, text)?.findLosses(next);
    const findings = losses ? describeLosses(path, losses) : [];
    if (text !== undefined || findings.length === 0) return findings;
    // A note that is gone cannot be read again, so the agent is stopped only once.
    seen.forget(file);
    return [describeDeletion(path)];
  }
  // The record is brought up to date first, so that what is added or deleted during the call stands out.
  const isFollowed = text !== undefined && (change ? seen.knows(file) : isRead);
  const copy = isFollowed ? seen.compare(file, text) : undefined;
  const isLost = change?.loss === 'removal' && !isRenamed && copy?.hasChanged;
  return isLost ? [describeChange(path, copy.newLines)] : [];
}
