// A row is what the rest of Freshlist knows about a source without opening it. The extension host
// loads every row, so a row imports neither zod nor its source's reading code.
import type { Edit } from '../../core/edit';
import type { SourceName, Task } from '../../core/task';
import type { Send } from '../http/send';
import type { Source } from './source';

/** A description is the part of a row that the vault has too. */
export interface SourceDescription {
  /** The name is one lower-case word. It is public, as `Task.source`. */
  name: SourceName;
  title: string;
  /** Says whether this kind of edit can be made to one of the source's tasks, whatever that task's status. */
  supports(task: Task, kind: Edit['kind']): boolean;
  /** The sidebar offers these fixes while the source is down. */
  fixes: Fix[];
  /** The source's readings have `verify`, so a suggestion says whether it passed that check. */
  verifies?: true;
  /** Chooses the codicon of a task that has no checkbox. */
  chooseIcon?(task: Task): string | undefined;
  /** Shows a task in the source's own app. Without it, the editor opens the task's `url`. */
  show?(id: string): Promise<void>;
}

/**
 * A row describes a source that the user turns on, with `--NAME`, `FRESHLIST_NAME=1` or the setting
 * `freshlist.NAME.enabled`. A source that has a setting of the type `addresses` has no such switch:
 * it is on while it has an address, and each `--NAME` gives it one.
 */
export interface SourceRow extends SourceDescription, Pick<Source, 'policies' | 'minIntervalMs'> {
  /** `--help` calls the source by this full name. */
  product: string;
  settings: Setting[];
  /** This command of the editor, named without `freshlist.`, turns the source on. */
  connectCommand: string;
  token?: Token;
  /** Names each of the source's addresses in a way that gives none of them away. */
  nameAddresses?(addresses: string[]): string[];
  /** The source has events and no tasks. Only answers that show events read it, and so no claim or change does. */
  hasOnlyEvents?: true;
  /** The source can create a task, so `add --to NAME` goes there, and with no vault so does every addition. */
  takesNewTasks?: true;
  /** Says whether this could be one of the source's ids, or the start of one. The source is asked about no others. */
  owns(id: string): boolean;
  /** The source's ids are never cut short, because one can be the start of another, as `app#1` is of `app#12`. */
  hasWholeIds?: true;
  /** Finds the task of this source that a line in a note stands for, going by the line's title. */
  linkIn?(title: string): TaskLink | undefined;
}

/** A source that owns no ids needs no `locate`. */
export type OpenSource = Pick<Source, 'read' | 'apply'> & Partial<Pick<Source, 'locate'>>;

/** Each source's `source.ts` exports one of these as `open`. */
export type OpenWith = (context: SourceContext) => OpenSource;

export interface Fix {
  label: string;
  icon: string;
  /** The command is named without `freshlist.`. */
  command: string;
}

export const OPEN_SETTINGS: Fix = { label: 'Open Settings', icon: 'gear', command: 'openSettings' };

/** A setting is read from the editor's `freshlist.NAME.KEY`, or else from an environment variable. */
export interface Setting {
  key: string;
  variable: string;
  /**
   * A path is made absolute. A URL loses its user and password before it is written to a file.
   * Addresses are files and feeds, one on each line, and those that are given in several ways add up.
   */
  type: 'path' | 'url' | 'text' | 'addresses';
  /**
   * The editor keeps the value in secret storage, and an agents' set-up in its private file. It is in
   * no client's settings or command line, and the runner's commands do not inherit it.
   */
  isSecret?: true;
  /** The editor has no such setting, so only the variable counts. */
  isVariableOnly?: true;
}

export const findAddressSetting = ({ settings }: SourceRow): Setting | undefined =>
  settings.find(({ type }) => type === 'addresses');

/** Only the settings that have a value are here, by key. */
export type Settings = Partial<Record<string, string>>;

export interface Token {
  /**
   * Lists the variables whose token may be sent to the server that `settings` name. The first that
   * is set counts, before the editor's sign-in. The editor gives its MCP server the token in the
   * very first.
   */
  variablesFor(settings: Settings): [string, ...string[]];
  /** This notice tells whoever sets agents up where they will find a token. */
  hookNotice: string;
  signIn?: SignIn;
}

/** A sign-in gets a token from VS Code's own accounts. */
export interface SignIn {
  /** A change of account in any of these authentication providers calls for a new read. */
  providers: string[];
  scopes: string[];
  /** Names the provider whose token may be sent to the server that `settings` name, if there is one. */
  providerFor(settings: Settings, editorSetting: (name: string) => string): string | undefined;
}

export interface TaskLink extends Pick<Task, 'id' | 'source'> {
  /** The alias equals the task's id, or one of the aliases that its source gives it. */
  alias: string;
}

export interface SourceContext {
  settings: Settings;
  /** A source asks for the token on every read, so that signing in or out counts at once. */
  token: () => Promise<string | undefined>;
  /** Makes a request in the way that the user's network wants. */
  send: Send;
  /** `--no-verify` makes this false. */
  verify: boolean;
  stateFolder: string;
  /** An app that serves one request was asked at this time, so any process's later read will do for it. */
  askedAt?: number | undefined;
  /** The signal is aborted when the app closes. */
  signal: AbortSignal;
}
