// Chats and sub-agents share a connection, so the server works out which conversation each call is from.
import type { App } from '../../app/app';
import type { NoteAddress } from '../../core/address';
import { ignoreFailure } from '../../core/failures';
import { RecentMap } from '../../core/recent-map';
import { uniqueName } from '../../disk/digest';
import type { Reading } from '../../sources/contract/source';
import { toFields, toText } from '../clients/event';
import { ConnectionNotes } from '../memory/connection-notes';
import { Conversation } from '../memory/conversation';
import { SeenNotes } from '../memory/notes';
import { Seen } from '../memory/seen';
import { takeTicket } from '../memory/tickets';
import type { LastCheck } from './suspicion';

/** Beyond this number a conversation is dropped from memory, and read from the disk when it calls again. */
const MOST_CALLERS = 20;
const MOST_ADDRESSES = 500;

/** A caller is one conversation, as the server knows it. */
export interface Caller {
  /** The log records each change under this id, so that a bare `undo` takes back only the caller's own. */
  id: string;
  seen: Seen;
  notes: SeenNotes | ConnectionNotes;
  /** This maps the real file of each note that the server has shown to the address that it was shown under. */
  addresses: Map<string, NoteAddress>;
  /** Every change to a note before this time has been told. */
  notesCheckedAt: number;
  /** A burst of calls shares one reading. The tasks that were seen up to this time have been compared with it, and their news told. */
  comparedUpTo: WeakMap<Reading, number>;
  /** This many of its calls may be writing now. */
  writing: number;
  lastCheck?: LastCheck;
}

export class Callers {
  private readonly known = new RecentMap<string, Caller>(MOST_CALLERS);
  private readonly connection: Caller;

  constructor(private readonly app: App) {
    this.connection = this.makeCaller(undefined);
  }

  /** Returns the conversation that made a call, which is the connection's own if there is no way to tell. */
  identify(tool: string, input: unknown, meta: unknown): Caller {
    const { stateFolder } = this.app.connections;
    const read = (name: string): string | undefined => toText(toFields(meta)[name]) || undefined;
    const key =
      read('vscode.conversationId') ??
      // Codex's thread id is the key that its hooks get: the session's id, or a sub-agent's own.
      read('threadId') ??
      takeTicket(stateFolder, { id: read('claudecode/toolUseId'), ownTool: tool, input });
    if (key === undefined) return this.connection;
    const conversation = new Conversation(stateFolder, key);
    const caller = this.known.get(conversation.id) ?? this.makeCaller(conversation);
    this.known.set(conversation.id, caller);
    return caller;
  }

  /** With an unusable state folder, a conversation is remembered by this server alone. */
  private makeCaller(conversation: Conversation | undefined): Caller {
    const stored = ignoreFailure(() => {
      conversation?.keep();
      return conversation;
    });
    return {
      id: conversation?.id ?? uniqueName(),
      seen: new Seen(stored, this.app.vaults),
      notes: stored ? new SeenNotes(stored) : new ConnectionNotes(),
      addresses: new RecentMap(MOST_ADDRESSES),
      notesCheckedAt: 0,
      comparedUpTo: new WeakMap(),
      writing: 0,
    };
  }
}
