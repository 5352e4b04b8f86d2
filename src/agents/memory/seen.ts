import * as z from 'zod';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { realPath } from '../../disk/real-path';
import type { Conversation } from './conversation';
import { Ledger, type Table } from './ledger';
import { SeenProjects } from './projects';
import { makeSeal } from './seal';
import { MOST_TASKS, SeenTasks } from './tasks';

/** A vault's daily note is remembered as the hashes of its path and its text. */
const DailyNote = z.object({ path: z.string(), text: z.string() });

/** A summary is what the prompt hook found at a turn, whether or not it had room to show it. */
const TurnSummary = z.object({
  day: z.string(),
  /** This hash covers the prose, and which sources answered. */
  head: z.string(),
  /** This is the hash of the problems. */
  problems: z.string(),
  /** Anytime had this many open tasks. */
  anytime: z.number(),
  /** This hash covers the suggestions' reasons that depend on the hour. It is absent if there were none. */
  timing: z.string().optional(),
  /** The briefing came at a start, and no prompt has followed it yet. */
  isStart: z.boolean(),
  /** This maps the id of each source that has answered to its listed tasks, as a hash for each task's id, and one for its events. */
  listed: z.record(z.string(), z.record(z.string(), z.string())),
  /** This maps the id of each vault that has answered to its daily note. */
  dailyNotes: z.record(z.string(), DailyNote),
});
export type TurnSummary = z.infer<typeof TurnSummary>;

/** A write and a read of one note may differ in their byte-order mark and their line ends. */
export const hashNoteText = (text: string): string => digest(text.replace(/^\ufeff|\r/g, ''));

/**
 * This is what one conversation has seen of the tasks and projects of some vaults. An agent's context is
 * a cache, and this record is how that cache is invalidated. The hooks and the server share it.
 */
export class Seen {
  readonly tasks: SeenTasks;
  readonly projects: SeenProjects;
  private readonly ledger: Ledger;
  private readonly turns: Table<TurnSummary>;
  /** The conversation itself has changed the tasks with these ids since the last turn. */
  private readonly own: Table<true>;

  /** An id means something only among the same vaults, so other vaults have another record. */
  constructor(conversation: Conversation | undefined, vaults: { root: string }[]) {
    const roots = vaults.map(({ root }) => ignoreFailure(() => realPath(root)) ?? root);
    this.ledger = new Ledger(conversation, `seen-${digest(roots.sort().join('\n'))}.jsonl`);
    this.tasks = new SeenTasks(this.ledger, makeSeal(conversation));
    this.projects = new SeenProjects(this.ledger);
    this.turns = this.ledger.addTable('turn', TurnSummary, 1);
    this.own = this.ledger.addTable('own', z.literal(true), MOST_TASKS);
    this.load();
  }

  get lastTurn(): TurnSummary | undefined {
    return this.turns.get('last');
  }

  /** Returns a number that orders the events of this conversation in this process. */
  now(): number {
    return this.ledger.now();
  }

  load(): void {
    this.ledger.load();
  }

  /** Stores what has been recorded, and throws if the state folder is unusable. */
  save(): void {
    this.ledger.save();
  }

  recordTurn(turn: TurnSummary): void {
    this.turns.set('last', turn);
    for (const id of [...this.own.rows.keys()]) this.own.delete(id);
  }

  get hasOwnChanges(): boolean {
    return this.own.rows.size > 0;
  }

  isOwnChange(id: string): boolean {
    return this.own.get(id) ?? false;
  }

  /** Keeps the next turn from taking the conversation's changes to these tasks for news. */
  recordOwnChanges(ids: string[]): void {
    if (this.lastTurn) for (const id of ids) this.own.set(id, true);
  }

  /** Keeps the next turn from taking the conversation's write of a note for news, if that is today's note. */
  recordOwnNote(source: string, path: string, before: string, after: string): void {
    const turn = this.lastTurn;
    const note = turn?.dailyNotes[source];
    if (!turn || note?.path !== digest(path) || note.text !== hashNoteText(before)) return;
    const dailyNotes = { ...turn.dailyNotes, [source]: { ...note, text: hashNoteText(after) } };
    this.turns.set('last', { ...turn, dailyNotes });
  }
}
