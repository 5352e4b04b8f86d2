// What passes between the extension host and the worker thread that does the reading.
import type { ActionRequest } from '../../changes/actions/action';
import type { ReadReason } from '../../day/live-reads';
import type { Places } from '../../day/places';
import type { BlockResult, QueryNote } from '../../day/queries';
import type { SearchResult } from './search';
import type {
  Briefing,
  Change,
  FreshnessReport,
  Problem,
  ProjectSummary,
  Review,
} from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { Reason } from '../../core/lists';
import type { SourceName, Task } from '../../core/task';
import type { Buffers } from '../../disk/buffers';
import type { FileMove } from '../../disk/writer';
import type { QueryBlock } from '../../query';
import type { Sent } from '../../sources/http/send';
import type { DailyOutline } from '../../vault';

/** A list that is sent as a count until it is unfolded. */
export interface Branch {
  key: string;
  label: string;
  /** How many tasks it holds. */
  size: number;
  /** The note or query that it stands for. */
  opens?: { path: string; line?: number };
  /** For a query: how many tasks matched before its own `limit`. */
  beforeLimit?: number;
  /** Why its query cannot be run. */
  error?: string;
  /** In Anytime: the status of its project, if that is not active. */
  status?: string;
  /** In Anytime: why each task that is shown is not offered, by its id. */
  holds?: Record<string, Reason | undefined>;
  /** The first of its tasks or of its branches, out of `of`. */
  shown?: { tasks: Task[]; branches: Branch[]; of: number };
}

/** What the sidebar draws. It holds no time of reading, so a read that finds nothing new leaves it equal. */
export interface Content extends Omit<Briefing, 'sources'> {
  page?: DailyOutline;
  /** False for a vault in which nothing stands for a day. */
  hasDays: boolean;
  projects: ProjectSummary[];
  waiting: Task[];
  /** The tasks that are claimed, resting or parked. */
  agents: Task[];
  branches: {
    anytime: Branch;
    oldCaptures: Branch;
    /** In the order of `projects`. */
    projects: Branch[];
    views: Branch[];
    /** The blocks of today's note. */
    daily: Branch[];
  };
  problems: (Problem & { source: SourceName })[];
  /** The sources that failed, or answered from their cache. */
  down: SourceName[];
  isWhole: boolean;
  /** The sources that have not answered yet, even once. */
  pending: SourceName[];
}

export type ReviewKind = 'daily' | 'weekly';

export interface Snapshot {
  content: Content;
  clock: Clock;
  report: FreshnessReport;
  /** Only while the review is open. */
  review?: Review;
  /** When time alone will outdate it: the day turns, or a claim or a rest ends. */
  staleAt: number;
}

/** A snapshot whose content is left out when it is the same as last time. */
export type Update = Omit<Snapshot, 'content'> & { content?: Content };

/** What the worker does for the editor. */
export interface Engine {
  /** Settles when every source has answered, and the top is verified. */
  refresh(reason: ReadReason): Promise<void>;
  /** Settles as soon as the local sources have answered. */
  refreshLocal(): Promise<void>;
  /** A review is only worked out while somebody is looking at it. */
  setOpenReviews(reviews: ReviewKind[]): void;
  /** Has snapshots hold this many rows of a branch, or with no limit none. */
  unfold(key: string, limit?: number): void;
  searchTasks(command: string, filter: string): SearchResult;
  /** Runs a note's blocks, or those given, on the latest read. Each is cut to `limit` tasks. */
  runBlocks(note: QueryNote, limit: number, blocks?: QueryBlock[]): BlockResult[];
  placesFor(task: Task): Places;
  tagsInUse(): string[];
  typedNextAction(project: string): string | undefined;
  tasksAt(path: string, stretches: { first: number; last: number }[]): Task[];
  saveView(name: string, filter: string): Promise<Change>;
  findTask(seen: Task): Promise<Task | undefined>;
  /** The notes that any of Freshlist's processes has moved from this time on, the latest first. */
  listMoves(since: number): FileMove[];

  /** A refusal names the `chosen` tasks by title. */
  perform(request: Omit<ActionRequest, 'ids' | 'revisions'>, chosen?: Task[]): Promise<Change>;
  undo(receipt: string): Promise<Change>;
  /** Takes back this window's latest change, or says why that change cannot be undone. */
  undoLatest(): Promise<Change | { receipt: string; cause: string }>;
  skipUndo(receipt: string): void;
  createConfiguration(): Promise<Change>;
  writeHandoff(text: string): Promise<Change>;
  release(tasks: Task[]): Promise<Change>;
  retry(tasks: Task[]): Promise<Change>;
  installHook(script: string, settingsFile: string | undefined): Promise<Change>;
  /** Waits for the writes that are under way. */
  close(): Promise<void>;
}

/** What the editor does for the worker. */
export interface Editor extends Buffers {
  show(update: Update): void;
  /** Rejects if the vault is only a guess, and the user does not confirm it. */
  confirmVault(): Promise<void>;
  /** False if the user declines, or one of the files cannot be saved. */
  offerToSave(files: string[]): Promise<boolean>;
  /** Takes the tabs of notes that were moved along with them. The paths are the vault's. */
  followMoves(moves: FileMove[]): Promise<void>;
  /** VS Code's proxy and certificates apply only to the host's own thread. */
  send(url: string, headers: Record<string, string>): Promise<Sent>;
  token(source: SourceName): Promise<string | undefined>;
}
