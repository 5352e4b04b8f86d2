// This file turns each step that names no single file into steps on the notes that it may reach. It is light.
import { sep } from 'node:path';
import { isNote } from '../../disk/paths';
import type { ConversationRef } from '../memory/conversation';
import { resolveLinks, touchesVault } from './locations';
import { isKnown, UNKNOWN, type ToolStep } from './steps/step';

export async function spreadSteps(
  steps: ToolStep[],
  roots: string[],
  ref: ConversationRef,
): Promise<ToolStep[]> {
  const spread: ToolStep[][] = [];
  // A loop can repeat one guess many times, and each would be matched against every known note.
  const guesses = new Set<string>();
  let known: string[] | undefined;
  for (const step of steps) {
    const { file } = step;
    if (isKnown(file) && step.kind !== 'discard') spread.push([step]);
    else if (step.kind === 'discard' && isKnown(file) && touchesVault(file, roots)) {
      const files = (await import('./git')).listUncommitted(file, step.which);
      spread.push(files.map((each) => ({ kind: 'checkout', file: each })));
    } else if (isNote(file) && step.kind !== 'name') {
      const guess = toGuess(step);
      const key = JSON.stringify(guess);
      if (guesses.has(key) || !mayBeInVault(file, roots)) continue;
      guesses.add(key);
      known ??= await loadKnownNotes(ref);
      spread.push(selectFitting(known, file).map((each) => ({ ...guess, file: each })));
    }
  }
  return spread.flat();
}

/**
 * A note that is only guessed at may well be left alone. So no text is expected of it, and a write of it
 * is checked as a checkout is, which needs no read of the whole note.
 */
function toGuess(step: ToolStep): ToolStep {
  const guess = { file: step.file, isGuessed: true };
  if (step.kind === 'write' || step.kind === 'move') return { ...guess, kind: 'checkout' };
  if (step.kind === 'append' || step.kind === 'edit')
    return { ...guess, kind: 'run', maker: 'program' };
  return { ...step, ...guess };
}

function mayBeInVault(partlyKnown: string, roots: string[]): boolean {
  const folder = findKnownFolder(partlyKnown);
  return !folder || touchesVault(folder, roots);
}

/** Selects the notes that a partly known path could name. A note's ending is ignored, since it has several spellings. */
function selectFitting(notes: string[], partlyKnown: string): string[] {
  const folder = findKnownFolder(partlyKnown);
  const real = folder && resolveLinks(folder).replace(/[/\\]?$/, sep);
  const pieces = dropEnding(real + partlyKnown.slice(folder.length)).split(UNKNOWN);
  return notes.filter((note) => fits(dropEnding(note), pieces));
}

async function loadKnownNotes({ stateFolder, conversation }: ConversationRef): Promise<string[]> {
  const { Conversation } = await import('../memory/conversation');
  const { listKnownNotes } = await import('../memory/note-paths');
  return listKnownNotes(new Conversation(stateFolder, conversation)).map(({ inVault }) => inVault);
}

/** Returns the folder before a path's first unknown part, with its last separator. It is empty if the path's start is unknown. */
const findKnownFolder = (path: string): string =>
  path.slice(0, path.lastIndexOf(sep, path.indexOf(UNKNOWN)) + 1);

const dropEnding = (path: string): string => path.slice(0, path.lastIndexOf('.'));

/** Says whether a path is these pieces, with anything between them. */
function fits(path: string, [first = '', ...rest]: string[]): boolean {
  const last = rest.pop() ?? '';
  let at = first.length;
  for (const piece of rest) {
    const found = path.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return path.startsWith(first) && path.endsWith(last) && at + last.length <= path.length;
}
