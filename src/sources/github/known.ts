import type { Problem } from '../../core/answers';
import type { Clock } from '../../core/clock';
import type { Candidate } from '../../core/lists';
import type { HttpClient } from '../http/client';
import type { GitHubCache } from './cache';
import type { Issue } from './issues';
import type { Schedule, ScheduleStore } from './schedules';
import type { ReviewRequests } from './shared-search';
import type { Turn } from './turns';

/** A reply state is an issue's turn, with whether that must still be checked. */
export type ReplyState = Turn & Pick<Candidate, 'verification'>;

/** This is what is known of an account's issues. A check returns a new value, since a reading never changes. */
export interface KnownIssues {
  /** Makes a client for one round of requests, so that an outage is not remembered past it. */
  connect: () => HttpClient;
  cache: GitHubCache;
  /** Every request goes to this address of the API. */
  base: string;
  clock: Clock;
  login: string;
  /** These are the issues that the list has, and then those that only the search found. */
  issues: Map<string, Issue>;
  assignedIds: ReadonlySet<string>;
  /** The search says that these ask for the user's review, which may no longer be so. */
  foundIds: ReadonlySet<string>;
  replyStates: Map<string, ReplyState>;
  scheduleStore: ScheduleStore;
  schedules: ReadonlyMap<string, Schedule>;
  state: 'fresh' | 'cached';
  readAt: number;
  search: Pick<ReviewRequests, 'searchedAt' | 'wasTried' | 'older'>;
  problems: Problem[];
  blindSpots: Problem[];
  mayRecover?: boolean;
  /** Notes link to the closed issues with these aliases, which the list lacks. */
  closedLinks: string[];
  linkChecksMade: number;
}

/** An issue is the user's while it is assigned to them, or asks for their review. */
export const isMine = ({ assignedIds, replyStates }: KnownIssues, id: string): boolean =>
  assignedIds.has(id) || (replyStates.get(id)?.isAsked ?? false);
