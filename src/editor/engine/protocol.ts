// These types pass between the extension host and the worker thread that does the reading.
import type { Briefing, SourceStatus, NamedSource, Problem, Claim } from '../../core/answers';
import type { ProjectSummary } from '../../core/review';
import type { NoteAddress } from '../../core/address';
import type { Clock } from '../../core/clock';
import type { Reason } from '../../core/lists';
import type { SourceName, Task } from '../../core/task';
import type { NowAndNext } from '../../day/now-and-next';
import type { Buffers } from '../../disk/buffers';
import type { FileMove } from '../../disk/writer';
import type { Sent } from '../../sources/http/send';
import type { DailyOutline } from '../../vault';

/** A folded list is sent as a count until the user unfolds it, since it may hold a whole vault. */
export interface FoldedList {
  key: string;
  label: string;
  /** The size counts the list's tasks, at any depth. */
  size: number;
  /** A click opens the note or the query that the list stands for. */
  opens?: NoteAddress & { line?: number };
  vault?: string | undefined;
  /** `beforeLimit` is how many tasks a query matched before its own `limit`. */
  beforeLimit?: number;
  /** `error` says why the list's query cannot be run. */
  error?: string;
  /** In Anytime, a project that is not active shows its status. */
  status?: string;
  shown?: Shown;
}

/** An unfolded list shows the first of its tasks or inner lists, out of `of`. */
export interface Shown {
  tasks: Task[];
  lists: FoldedList[];
  of: number;
  /** In Anytime, `holds` says by id why each task is not offered. */
  holds?: Record<string, Reason | undefined>;
}

/** The sidebar draws these lists. They hold no time of reading, so a read with no news leaves them equal. */
export interface SidebarLists extends Omit<Briefing, 'sources'> {
  /** Each vault that could be read has an outline of today's note. */
  outlines: (DailyOutline & NoteAddress)[];
  /** `hasDays` is false if nothing stands for a day in any vault, and Anytime then starts unfolded. */
  hasDays: boolean;
  projects: ProjectSummary[];
  waiting: Task[];
  /** The agents' tasks are those that are claimed, resting or parked. */
  agents: Task[];
  /** These claims are on tasks that no source has here. */
  lostClaims: Claim[];
  /** This many changes were made by agents today, and have not been undone. */
  agentChanges: number;
  folded: {
    anytime: FoldedList;
    oldCaptures: FoldedList;
    /** These lists are in the order of `projects`. */
    projects: FoldedList[];
    views: FoldedList[];
    /** These lists are the query blocks of today's notes. */
    daily: FoldedList[];
  };
  problems: (Problem & { source: SourceName })[];
  /** A source is down if it failed, or answered from its cache. */
  down: SourceName[];
  isWhole: boolean;
  /** A source is pending until it has answered once. */
  pending: NamedSource[];
}

export interface OpenVault {
  root: string;
  name: string;
  /** The label is the name while several vaults are open. Tasks and addresses carry it as `vault`. */
  label: string | undefined;
}

/** A snapshot is what the engine selects from a day view for the window, after each read. */
export interface DaySnapshot {
  vaults: OpenVault[];
  lists: SidebarLists;
  clock: Clock;
  sources: SourceStatus[];
  nowAndNext: NowAndNext;
  /** Each task whose time has just come has a key here. A new key is the hint that a reminder may be due. */
  justBegun: string[];
  /**
   * Time alone outdates the snapshot at this moment: the day turns, a slot begins or ends, the
   * ranking changes, or a claim or a rest ends.
   */
  staleAt: number;
}

/** The lists are left out of a message when they are the same as last time, which spares copying them. */
export type SnapshotMessage = Omit<DaySnapshot, 'lists'> & { lists?: SidebarLists };

export type NoteMove = FileMove & Pick<NoteAddress, 'vault'>;

/** The engine calls these functions in the extension host. */
export interface Editor extends Buffers {
  show(update: SnapshotMessage): void;
  /** Rejects if the vault is only a guess, and the user does not confirm it. */
  confirmVault(): Promise<void>;
  /** Returns false if the user declines, or one of the files cannot be saved. */
  offerToSave(files: string[]): Promise<boolean>;
  /** Takes the tabs of notes that were moved along with them. */
  followMoves(moves: NoteMove[]): Promise<void>;
  /** VS Code's proxy and certificates apply only to the host's own thread. */
  send(url: string, headers: Record<string, string>): Promise<Sent>;
  token(source: SourceName): Promise<string | undefined>;
}
