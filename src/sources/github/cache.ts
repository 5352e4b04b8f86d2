import * as z from 'zod';
import { MINUTE_MS } from '../../core/clock';
import { digest } from '../../disk/digest';
import { AccountCache, type Account } from '../http/account-cache';
import { pageSchema, listRows } from '../http/pages';
import { Comment, toIssueId, Issue, PullReview } from './issues';

const REMEMBERED_MS = 45 * MINUTE_MS;

const IssueList = z.object({
  format: z.literal(2),
  readAt: z.number(),
  /** Only a classic token has scopes. */
  me: z.object({ login: z.string(), readAt: z.number(), scopes: z.string().optional() }),
  open: z.array(pageSchema(Issue)),
  closed: z.array(pageSchema(Issue)),
});

const CommentThread = z.object({
  readAt: z.number(),
  /** The stamp is how the list showed the issue when the thread was read. Another stamp outdates the thread. */
  stamp: z.string(),
  pages: z.array(pageSchema(Comment)),
  /** Only a pull request has reviews and comments on lines. */
  reviews: z.array(pageSchema(PullReview)).optional(),
  lineComments: z.array(pageSchema(Comment)).optional(),
  /** A pull request that search has found says here whether it really asks for the user's review. */
  request: z.object({ etag: z.string().optional(), isAsked: z.boolean() }).optional(),
  /** A claim reads the issue itself. That is kept with its ETag, so that renewals use no quota. */
  claimed: z.object({ etag: z.string().optional(), issue: Issue }).optional(),
});

const LinkedIssue = z.object({
  readAt: z.number(),
  etag: z.string().optional(),
  isClosed: z.boolean(),
  /** One check a day is enough if the list would show the issue once reopened, or if it cannot be read. */
  canWait: z.boolean(),
});

const LinkedIssues = z.object({
  format: z.literal(1),
  byAlias: z.array(z.tuple([z.string(), LinkedIssue])),
});

const LINKED = 'linked';

export type LinkedIssue = z.infer<typeof LinkedIssue>;
export type IssueList = z.infer<typeof IssueList>;
export type CommentThread = z.infer<typeof CommentThread>;

/** Says whether something was read lately. A time in the future means that the clock was set back, and does not count. */
export const isRecent = ({ readAt }: { readAt: number }, withinMs = REMEMBERED_MS): boolean =>
  readAt <= Date.now() && Date.now() - readAt < withinMs;

/** Keeps an account's last list of issues, the comments of the checked issues, and the state of linked ones. */
export class GitHubCache extends AccountCache {
  constructor(stateFolder: string, account: Account) {
    super(stateFolder, 'github', account);
  }

  list(): IssueList | undefined {
    return this.read('list', IssueList);
  }

  rememberList(list: IssueList): void {
    this.write('list', list);
    this.prune(
      new Set([LINKED, ...listRows(list.open).map((issue) => threadName(toIssueId(issue)))]),
    );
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
