// This file decides whether a tool call may run.
import { existsSync } from 'node:fs';
import { ignoreFailure } from '../../core/failures';
import { readSettled } from '../../disk/settled';
import { decode } from '../../markdown/text/encoding';
import { readNoteText, type SeenNotes } from '../memory/notes';
import { foreseeEffects, type Effect } from './effects';
import { leavePending } from './pending';
import type { Place } from './places';
import type { Case } from './screen';
import { describeChange, describeLosses, wordRefusal, type Finding } from './text';

/** Returns why the call is refused. If it is not, this leaves what the hook after it needs. */
export async function checkCall(
  { steps, ...caller }: Case,
  places: Place[],
  seen: SeenNotes,
): Promise<string | undefined> {
  const texts = new Map<string, string | undefined>();
  const notes: Place[] = [];
  for (const place of places) {
    // An editor that is saving the note has emptied it for a moment. A note that cannot be read is not guarded.
    const { file } = place;
    const settled = existsSync(file)
      ? await readSettled(file).catch(() => false as const)
      : undefined;
    if (settled === false) continue;
    texts.set(file, settled?.content && decode(settled.content.bytes).text);
    notes.push(place);
  }
  const read = (file: string): string | undefined =>
    texts.has(file) ? texts.get(file) : readNoteText(file);
  const effects = foreseeEffects(steps, read);
  const touched = notes.map((place) => ({ ...place, ...effects.get(place.file) }));
  const renamed = new Set(touched.flatMap(({ change }) => change?.movedFrom ?? []));

  const findings = touched.flatMap((note) =>
    findLosses(note, texts.get(note.file), renamed.has(note.file), seen),
  );
  if (findings.length > 0) return wordRefusal(findings, caller.client);
  ignoreFailure(() => leavePending(caller, { at: Date.now(), notes: touched }));
  return undefined;
}

function findLosses(
  { file, path, change, isRead }: Place & Effect,
  text: string | undefined,
  isRenamed: boolean,
  seen: SeenNotes,
): Finding[] {
  // A read is compared too, so that a line which is deleted while it runs is known to have been there.
  const copy =
    change?.loss || (isRead && text !== undefined) ? seen.compare(file, text) : undefined;
  if (!copy || !change?.loss) return [];
  if (change.loss === 'removal')
    return copy.hasChanged && !isRenamed && text !== undefined
      ? [describeChange(path, copy.newLines)]
      : [];
  const next = change.loss === 'known' ? (change.expected ?? '') : undefined;
  const findings = describeLosses(path, copy.findLosses(next));
  if (text !== undefined || findings.length === 0) return findings;
  // A note that is gone cannot be read again, so the agent is stopped only once.
  seen.forget(file);
  const predicate =
    'was deleted or moved after you read it. Repeat the call only if it should be back.';
  return [{ path, predicate, lines: [] }];
}
