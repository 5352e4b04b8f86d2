// This file takes in what a tool call read and wrote.
import { recordFileChanges } from '../../changes/file-changes';
import { groupBy } from '../../core/collections';
import type { Conversation } from '../memory/conversation';
import { listLines } from '../memory/note-lines';
import { SeenNotes } from '../memory/notes';
import { acceptFileWrite } from '../memory/own-writes';
import type { ConversationRef } from './pending-folder';
import type { OpenVaults } from './open-vaults';
import {
  listOutcomes,
  readLeftNotes,
  toFileChange,
  type LeftNote,
  type NoteOutcome,
} from './outcomes';
import { listUnkept } from './own-part';
import { listPending, type PendingCall } from './pending';
import type { ScreenedCall } from './screen';
import { describeChange, describeOverwritten, wordNotice, type Finding } from './text';

/** A pattern can name a whole vault, which would push the notes that were really read out of the record. */
export const MOST_NEW_NOTES = 100;

/** Returns what the agent should know of others' changes to the notes that the call touched. */
export async function settleCall(
  screened: ScreenedCall,
  pending: PendingCall,
  conversation: Conversation,
  vaults: OpenVaults,
): Promise<string | undefined> {
  const { call, client } = screened;
  const notes = readLeftNotes(pending, call);
  const outcomes = listOutcomes(notes, call, pending.at, vaults);
  const actor = { by: client.name, via: 'file', connection: conversation.id } as const;
  for (const [root, inVault] of groupBy(outcomes, ({ note }) => note.root)) {
    const changes = inVault.flatMap((outcome) => toFileChange(outcome) ?? []);
    if (changes.length > 0)
      await recordFileChanges(vaults.findLog(root), actor, changes).catch(() => undefined);
  }

  const seenNotes = new SeenNotes(conversation);
  for (const { note, source } of outcomes)
    if (source) seenNotes.acceptOwnMove(source.file, note.file);
  const remembered = new Set(
    notes.filter(({ file }, index) => index < MOST_NEW_NOTES || seenNotes.knows(file)),
  );
  const findings = outcomes.flatMap((outcome) => {
    const { note, own, after } = outcome;
    if (own.base === note.text || !remembered.has(note)) return [];
    const overwritten = own.base === after ? [] : acceptChange(seenNotes, outcome);
    if (after !== note.text) seenNotes.acceptOwnWrite(note.file, after, note.text);
    const written = { path: note.path, before: own.base, after: note.text };
    acceptFileWrite(conversation, vaults.briefed, vaults.find(note.root), written);
    return overwritten;
  });
  for (const note of remembered) findings.push(...acceptOutput(seenNotes, note, screened));
  return findings.length > 0 ? wordNotice(findings, client) : undefined;
}

/** Brings the conversation's copy up to date with its own change, and returns what that has done to others' lines. */
function acceptChange(
  seenNotes: SeenNotes,
  { note, forecast, own, after }: NoteOutcome,
): Finding[] {
  const { file, path } = note;
  const { before, expected, makers, given } = forecast;
  // A parallel call has read the result already.
  if (seenNotes.isCurrent(file, after)) return [];
  // What a maker would write could not be checked beforehand.
  const copy =
    makers.length > 0 && seenNotes.knows(file) ? seenNotes.compare(file, own.base) : undefined;
  const findings = copy?.hasChanged
    ? describeOverwritten(
        path,
        listUnkept(copy.newLines, own.base, after),
        copy.findLosses(after ?? '').revived,
      )
    : [];
  if (own.isByGit && expected !== before) seenNotes.acceptOwnWrite(file, before, expected);
  if (own.isByGit) seenNotes.acceptFromGit(file, expected, after);
  else seenNotes.acceptOwnWrite(file, own.base, after, own.doubted);
  // The agent has seen each line of a whole text that it spelled out, also those that the note had already.
  if (given && after !== undefined) seenNotes.recordShown(file, after, given);
  return findings;
}

/** Remembers what the call printed of a note, and returns the news of a note that it named. */
function acceptOutput(seenNotes: SeenNotes, note: LeftNote, screened: ScreenedCall): Finding[] {
  const { file, root, path, text, isRead, isNamed } = note;
  if (text === undefined) return [];
  if (isRead) seenNotes.recordShown(file, text, screened.call.output);
  seenNotes.recordLocation(file, root, path);
  const copy = isNamed && seenNotes.knows(file) ? seenNotes.compare(file, text) : undefined;
  if (!copy?.hasChanged || isByParallelCall(screened, file, copy.newLines)) return [];
  return [describeChange(path, copy.newLines)];
}

/** Says whether other calls of the conversation, which have not ended, were to write all of these lines. */
function isByParallelCall(ref: ConversationRef, file: string, lines: string[]): boolean {
  const changes = listPending(ref)
    .flatMap(({ notes }) => notes)
    .flatMap((note) => (note.file === file && note.forecast) || []);
  const written = new Set(
    changes.flatMap(({ before, expected }) => {
      const old = new Set(listLines(before));
      return listLines(expected).filter((line) => !old.has(line));
    }),
  );
  return changes.length > 0 && lines.every((line) => written.has(line));
}
