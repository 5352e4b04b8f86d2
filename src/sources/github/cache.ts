import * as z from 'zod';
import { MINUTE_MS } from '../../core/clock';
import { digest } from '../../disk/digest';
import { AccountCache, type Account } from '../http/account-cache';
import { pageSchema, rowsOf } from '../http/pages';
import { Comment, idOf, Issue, PullReview } from './issues';

const REMEMBERED_MS = 45 * MINUTE_MS;

const List = z.object({
  format: z.literal(2),
  readAt: z.number(),
  me: z.object({ login: z.string(), readAt: z.number() }),
  open: z.array(pageSchema(Issue)),
  closed: z.array(pageSchema(Issue)),
});

const CommentThread = z.object({
  readAt: z.number(),
  /** The issue as the list showed it then. If the list shows it otherwise now, it has changed. */
  stamp: z.string(),
  pages: z.array(pageSchema(Comment)),
  /** For a pull request. */
  reviews: z.array(pageSchema(PullReview)).optional(),
  lineComments: z.array(pageSchema(Comment)).optional(),
});

const LinkedIssue = z.object({
  readAt: z.number(),
  etag: z.string().optional(),
  isClosed: z.boolean(),
  /** One check a day is enough: the list would show it if it were reopened, or it cannot be read. */
  canWait: z.boolean(),
});

const LinkedIssues = z.object({
  format: z.literal(1),
  byAlias: z.array(z.tuple([z.string(), LinkedIssue])),
});

const LINKED = 'linked';

export type LinkedIssue = z.infer<typeof LinkedIssue>;
export type List = z.infer<typeof List>;
export type CommentThread = z.infer<typeof CommentThread>;

/** A time in the future means that the clock was set back, and proves nothing. */
export const isRecent = ({ readAt }: { readAt: number }, withinMs = REMEMBERED_MS): boolean =>
  readAt <= Date.now() && Date.now() - readAt < withinMs;

/** An account's last list of issues, the comments of those that were checked, and the state of linked ones. */
export class GitHubCache extends AccountCache {
  constructor(stateFolder: string, account: Account) {
    super(stateFolder, 'github', account);
  }

  list(): List | undefined {
    return this.read('list', List);
  }

  rememberList(list: List): void {
    this.write('list', list);
    this.prune(new Set([LINKED, ...rowsOf(list.open).map((issue) => threadName(idOf(issue)))]));
  }

  linkedIssues(): Map<string, LinkedIssue> {
    return new Map(this.read(LINKED, LinkedIssues)?.byAlias);
  }

  rememberLinkedIssues(byAlias: Map<string, LinkedIssue>): void {
    this.write(LINKED, { format: 1, byAlias: [...byAlias] });
  }

  /** Looks up threads through one listing of the folder, since most issues have none. */
  threads(): (id: string) => CommentThread | undefined {
    const known = new Set(this.names());
    return (id) =>
      known.has(threadName(id)) ? this.read(threadName(id), CommentThread) : undefined;
  }

  rememberThread(id: string, thread: CommentThread): void {
    this.write(threadName(id), thread);
  }
}

const threadName = (id: string): string => `thread-${digest(id.toLowerCase())}`;
