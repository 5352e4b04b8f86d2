// These are the public shapes of the log of changes, which the extension host uses too.

/** A change for which no agent gave a name has this author. */
export const PERSON = 'you';

/** An actor says who makes a change, and through which front end. */
export interface Actor {
  by: string;
  /** `file` stands for an agent's own tools, whose change the guard entered afterwards. */
  via: 'editor' | 'terminal' | 'mcp' | 'file';
  /** The actor holds claims under this name. Only an actor that gave one is kept from others' tasks. */
  owner?: string | undefined;
  /** This id tells one agent's conversation from another, or else one MCP connection from another. */
  connection?: string | undefined;
}

/** A logged change is one row of `changes`. */
export interface LoggedChange {
  receipt: string;
  /** The time is in ISO form, and on the real clock whatever `--now` says. */
  at: string;
  /** Release 0.2.0 stored no author, so its changes have `unknown` here and in `via`. */
  by: string;
  via: Actor['via'] | 'unknown';
  /** The summary names the tasks by title, so it is users' text. */
  summary: string;
  paths: string[];
  /** While several vaults are open, `vault` names the one whose log has the change. */
  vault?: string | undefined;
  /** A change to several vaults has all their names here, and the first in `vault`. */
  vaults?: string[];
  undone?: true;
  undoneBy?: string;
}

/** A comparison shows one note, or one task of another app, as two texts that differ by one change. */
export interface Comparison {
  vault?: string | undefined;
  /** A task of another app has no path. */
  path?: string;
  /** A note that the change moved has its former path here. */
  movedFrom?: string | undefined;
  label: string;
  before: string;
  after: string;
}

export const isByAgent = ({ by, via }: Pick<LoggedChange, 'by' | 'via'>): boolean =>
  via === 'mcp' || (via !== 'unknown' && by !== PERSON);
