// What the rest of Freshlist knows about a source without opening it. The extension host loads
// every row, so a row imports neither zod nor its source's reading code.
import type { Edit } from '../../core/edit';
import type { SourceName, Task } from '../../core/task';
import type { Send } from '../http/send';
import type { Source } from './source';

/** The part of a row that the vault has too. */
export interface SourceDescription {
  /** One lower-case word. It is public, as `Task.source`. */
  name: SourceName;
  title: string;
  /** Whether this kind of edit can be made to one of its tasks, whatever that task's status. */
  supports(task: Task, kind: Edit['kind']): boolean;
  /** What the sidebar offers while it is down. */
  fixes: Fix[];
  /** Its readings have `verify`, so a suggestion says whether it passed that check. */
  verifies?: true;
  /** The codicon of a task that has no checkbox. */
  chooseIcon?(task: Task): string | undefined;
  /** Shows a task in the source's own app. Without it, the editor opens the task's `url`. */
  show?(id: string): Promise<void>;
}

/**
 * A source that the user turns on, with `--NAME`, `FRESHLIST_NAME=1` or the setting
 * `freshlist.NAME.enabled`.
 */
export interface SourceRow extends SourceDescription, Pick<Source, 'policies' | 'minIntervalMs'> {
  /** Its full name, for `--help`. */
  product: string;
  settings: Setting[];
  /** The editor's command that turns it on, without `freshlist.`. */
  connectCommand: string;
  token?: Token;
  /** Its `apply` can create a task, so `add --to NAME` goes there, and with no vault so does every addition. */
  takesNewTasks?: true;
  /** Says whether this could be one of the source's ids, or the start of one. The source is asked about no others. */
  owns(id: string): boolean;
  /** The source's ids are never cut short, because one can be the start of another, as `app#1` is of `app#12`. */
  hasWholeIds?: true;
  /** The task of this source that a line in a note stands for, going by the line's title. */
  linkIn?(title: string): TaskLink | undefined;
}

export type OpenSource = Pick<Source, 'read' | 'locate' | 'apply'>;

/** Each source's `source.ts` exports one of these as `open`. */
export type OpenWith = (context: SourceContext) => OpenSource;

export interface Fix {
  label: string;
  icon: string;
  /** Without `freshlist.`. */
  command: string;
}

export const OPEN_SETTINGS: Fix = { label: 'Open Settings', icon: 'gear', command: 'openSettings' };

/** The editor's `freshlist.NAME.KEY`, or else an environment variable. */
export interface Setting {
  key: string;
  variable: string;
  /** A path is made absolute. A URL loses its user and password before it is written to a file. */
  type: 'path' | 'url' | 'text';
  /** The editor has no setting for it. */
  isVariableOnly?: true;
}

/** The settings that have a value, by key. */
export type Settings = Partial<Record<string, string>>;

export interface Token {
  /**
   * The variables whose token may be sent to the server that `settings` name. The first that is set
   * counts, before the editor's sign-in. The editor gives its MCP server the token in the very first.
   */
  variablesFor(settings: Settings): [string, ...string[]];
  /** Tells whoever installs the prompt hook where the hook will find a token. */
  hookNotice: string;
  signIn?: SignIn;
}

/** How to get a token from VS Code's own accounts. */
export interface SignIn {
  /** A change of account in any of these authentication providers calls for a new read. */
  providers: string[];
  scopes: string[];
  /** The provider whose token may be sent to the server that `settings` name, if there is one. */
  providerFor(settings: Settings, editorSetting: (name: string) => string): string | undefined;
}

export interface TaskLink extends Pick<Task, 'id' | 'source'> {
  /** Equal to the task's id, or to one of the aliases that its source gives it. */
  alias: string;
}

export interface SourceContext {
  settings: Settings;
  /** Ask on every read, so that signing in or out counts at once. */
  token: () => Promise<string | undefined>;
  /** Makes a request in the way that the user's network wants. */
  send: Send;
  /** False with `--no-verify`. */
  verify: boolean;
  stateFolder: string;
  /** Aborted when the app closes. */
  signal: AbortSignal;
}
