// The public shapes of the log of changes, which the extension host uses too.

/** The author of a change for which no agent gave a name. */
export const PERSON = 'you';

/** Who makes a change, and through which front end. */
export interface Actor {
  by: string;
  via: 'editor' | 'terminal' | 'mcp';
  /** The name under which the actor holds claims. Only an actor that gave one is kept from others' tasks. */
  owner?: string | undefined;
  /** Tells one MCP connection from another whose client has the same name. */
  connection?: string | undefined;
}

/** One entry of the log. */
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
  /** The name of the vault whose log has the change, while several are open. */
  vault?: string | undefined;
  /** A change to several vaults has all their names here, and the first in `vault`. */
  vaults?: string[];
  undone?: true;
  undoneBy?: string;
}

/** One note, or one task of another app, as two texts that differ by one change. */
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
