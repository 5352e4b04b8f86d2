// This file runs after a tool call. It logs what the call wrote, and records what the conversation has now seen.
import { recordFileChanges } from '../../changes/file-changes';
import type { Actor } from '../../core/changes';
import { groupBy } from '../../core/collections';
import type { Conversation, ConversationRef } from '../memory/conversation';
import { listLines } from '../memory/note-lines';
import { SeenNotes } from '../memory/notes';
import { acceptFileWrite } from '../memory/own-writes';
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
  await logOutcomes(
    outcomes,
    { by: client.name, via: 'file', connection: conversation.id },
    vaults,
  );

  const seenNotes = new SeenNotes(conversation);
  for (const { note, source } of outcomes)
    if (source) seenNotes.acceptOwnMove(source.file, note.file);
  const remembered = new Set(
    notes.filter(({ file }, index) => index < MOST_NEW_NOTES || seenNotes.knows(file)),
  );
  const written = outcomes.filter(
    ({ note, own }) => own.base !== note.text && remembered.has(note),
  );
  const findings = written.flatMap((outcome) => acceptWrite(seenNotes, outcome));
  for (const outcome of written) acceptTaskChanges(conversation, vaults, outcome);
  for (const outcome of outcomes)
    if (remembered.has(outcome.note)) acceptTaskMoves(conversation, vaults, outcome);
  for (const note of remembered) findings.push(...acceptOutput(seenNotes, note, screened));
  return findings.length > 0 ? wordNotice(findings, client) : undefined;
}

/** A call is one change in each vault. A log that cannot be written must not keep the agent from its notice. */
async function logOutcomes(
  outcomes: NoteOutcome[],
  actor: Actor,
  vaults: OpenVaults,
): Promise<void> {
  for (const [root, inVault] of groupBy(outcomes, ({ note }) => note.root)) {
    const changes = inVault.flatMap((outcome) => toFileChange(outcome) ?? []);
    if (changes.length > 0)
      await recordFileChanges(vaults.findLog(root), actor, changes).catch(() => undefined);
  }
}

/** Brings the conversation's copy of a note up to date with its own write, and returns what that did to others' lines. */
function acceptWrite(seenNotes: SeenNotes, outcome: NoteOutcome): Finding[] {
  const { note, own, after } = outcome;
  let findings: Finding[] = [];
  // The copy is current already if a parallel call has read the result.
  if (own.base !== after && !seenNotes.isCurrent(note.file, after)) {
    findings = findOverwritten(seenNotes, outcome);
    acceptToolWrite(seenNotes, outcome);
  }
  // Whatever Freshlist's command line did within the call is the conversation's own too.
  if (after !== note.text) seenNotes.acceptOwnWrite(note.file, after, note.text);
  return findings;
}

/** The hook before the call could not check what a maker would write, so the lines that it overwrote are reported now. */
function findOverwritten(
  seenNotes: SeenNotes,
  { note, forecast, own, after }: NoteOutcome,
): Finding[] {
  if (forecast.makers.length === 0 || !seenNotes.knows(note.file)) return [];
  const copy = seenNotes.compare(note.file, own.base);
  if (!copy?.hasChanged) return [];
  const dropped = listUnkept(copy.newLines, own.base, after);
  return describeOverwritten(note.path, dropped, copy.findLosses(after ?? '').revived);
}

function acceptToolWrite(seenNotes: SeenNotes, { note, forecast, own, after }: NoteOutcome): void {
  const { file } = note;
  const { before, expected, given } = forecast;
  if (own.isByGit) {
    // The call may also have edited the note itself, and only the rest came from git.
    if (expected !== before) seenNotes.acceptOwnWrite(file, before, expected);
    seenNotes.acceptFromGit(file, expected, after);
  } else seenNotes.acceptOwnWrite(file, own.base, after, own.doubted);
  // The agent has seen each line of a whole text that it spelled out, also those that the note had already.
  if (given && after !== undefined) seenNotes.recordShown(file, after, given);
}

/** Keeps the next briefing from taking the tasks that the call changed for news. */
function acceptTaskChanges(
  conversation: Conversation,
  vaults: OpenVaults,
  { note, forecast, own, after: left }: NoteOutcome,
): void {
  const { root, path, text } = note;
  // Git may have brought anybody's changes, so only what the call did before and after git is its own.
  const parts = own.isByGit
    ? [
        { before: forecast.before, after: forecast.expected },
        { before: left, after: text },
      ]
    : [{ before: own.base, after: text }];
  for (const part of parts.filter(({ before, after }) => before !== after))
    acceptFileWrite(conversation, vaults.briefed, vaults.find(root), { path, ...part });
}

/** A task's id depends on its note's path, so a move ends the tasks at one path and starts them at another. */
function acceptTaskMoves(
  conversation: Conversation,
  vaults: OpenVaults,
  { note, source, forecast }: NoteOutcome,
): void {
  if (!source) return;
  const accept = ({ root, path }: LeftNote, before?: string, after?: string): void =>
    acceptFileWrite(conversation, vaults.briefed, vaults.find(root), { path, before, after });
  accept(source, forecast.before, undefined);
  accept(note, undefined, note.text);
}

/** Remembers what the call printed of a note. If the call named the note, this returns what others have changed in it. */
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
  const forecasts = listPending(ref)
    .flatMap(({ notes }) => notes)
    .flatMap((note) => (note.file === file && note.forecast) || []);
  const written = new Set(
    forecasts.flatMap(({ before, expected }) => {
      const old = new Set(listLines(before));
      return listLines(expected).filter((line) => !old.has(line));
    }),
  );
  return forecasts.length > 0 && lines.every((line) => written.has(line));
}
