// This file keeps the folder of a conversation's record. The guard may load it for any tool call, so it is light.
import { existsSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { digest } from '../../disk/digest';
import { KEPT_MS, removeUnused, sweep } from '../../disk/kept';

/** The format is part of the path, so a release with another format starts afresh beside this one. */
const CONVERSATIONS = join('conversations', 'format-1');
/** Release 0.2 kept its turns in this folder, and promised to delete them after a week. */
const FORMER_TURNS = 'hook';
const MOST_CONVERSATIONS = 500;

/** A reference says where a conversation's record is, for code that may not need to load this file. */
export interface ConversationRef {
  stateFolder: string;
  /** This is the client's key for the conversation. */
  conversation: string;
}

/**
 * A conversation has a private folder for what it has seen, which hooks and servers use at the same
 * time. The folder holds no readable text of a note or a task.
 */
export class Conversation {
  /** The id stands for the key wherever that is stored, as in the log of changes. */
  readonly id: string;
  readonly folder: string;

  constructor(
    readonly stateFolder: string,
    readonly key: string,
  ) {
    this.id = digest(key);
    this.folder = join(stateFolder, CONVERSATIONS, this.id);
  }

  /**
   * Makes the folder, or keeps it from expiring. Whoever writes in the folder calls this first.
   * It throws if the state folder is unusable.
   */
  keep(): void {
    if (existsSync(this.folder)) utimesSync(this.folder, new Date(), new Date());
    else {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      // A new conversation clears out old ones, so that no process has to do so on every call.
      sweep(
        dirname(this.folder),
        ({ ageMs, newerCount }) => ageMs > KEPT_MS || newerCount >= MOST_CONVERSATIONS,
      );
      removeUnused(join(this.stateFolder, FORMER_TURNS));
    }
  }

  /** Forgets all that was seen, for a conversation whose context has been emptied. */
  clear(): void {
    ignoreFailure(() => rmSync(this.folder, { recursive: true, force: true }));
  }
}
