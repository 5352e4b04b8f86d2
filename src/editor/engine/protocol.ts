// What passes between the extension host and the worker thread that does the reading.
import type {
  Briefing,
  FreshnessReport,
  NamedSource,
  Problem,
  ProjectSummary,
} from '../../core/answers';
import type { NoteAddress } from '../../core/address';
import type { Clock } from '../../core/clock';
import type { Reason } from '../../core/lists';
import type { SourceName, Task } from '../../core/task';
import type { Buffers } from '../../disk/buffers';
import type { FileMove } from '../../disk/writer';
import type { Sent } from '../../sources/http/send';
import type { DailyOutline } from '../../vault';

/** A list that is sent as a count until it is unfolded. */
export interface Branch {
  key: string;
  label: string;
  /** How many tasks it holds. */
  size: number;
  /** The note or query that it stands for. */
  opens?: NoteAddress & { line?: number };
  vault?: string | undefined;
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
  /** Each vault that could be read has an outline of today's note. */
  outlines: (DailyOutline & NoteAddress)[];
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
  pending: NamedSource[];
}

export interface OpenVault {
  root: string;
  name: string;
  /** The label is the name while several vaults are open. Tasks and addresses carry it as `vault`. */
  label: string | undefined;
}

export interface Snapshot {
  vaults: OpenVault[];
  content: Content;
  clock: Clock;
  report: FreshnessReport;
  /** When time alone will outdate it: the day turns, or a claim or a rest ends. */
  staleAt: number;
}

/** A snapshot whose content is left out when it is the same as last time. */
export type Update = Omit<Snapshot, 'content'> & { content?: Content };

export type NoteMove = FileMove & Pick<NoteAddress, 'vault'>;

/** What the editor does for the worker. */
export interface Editor extends Buffers {
  show(update: Update): void;
  /** Rejects if the vault is only a guess, and the user does not confirm it. */
  confirmVault(): Promise<void>;
  /** False if the user declines, or one of the files cannot be saved. */
  offerToSave(files: string[]): Promise<boolean>;
  /** Takes the tabs of notes that were moved along with them. */
  followMoves(moves: NoteMove[]): Promise<void>;
  /** VS Code's proxy and certificates apply only to the host's own thread. */
  send(url: string, headers: Record<string, string>): Promise<Sent>;
  token(source: SourceName): Promise<string | undefined>;
}
