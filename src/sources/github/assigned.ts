import type { Problem } from '../../core/answers';
import type { Calendar } from '../../core/clock';
import type { HttpClient } from '../http/client';
import type { GitHubCache } from './cache';
import type { Issue, ReplyState } from './issues';

/** This is what is known of an account's issues. A check returns a new value, since a reading never changes. */
export interface Assigned {
  /** Makes a client for one round of requests, so that an outage is not remembered past it. */
  connect: () => HttpClient;
  cache: GitHubCache;
  /** Every request goes to this address of the API. */
  base: string;
  calendar: Calendar;
  login: string;
  issues: Map<string, Issue>;
  replyStates: Map<string, ReplyState>;
  state: 'fresh' | 'cached';
  readAt: number;
  problems: Problem[];
  mayRecover?: boolean;
  /** Notes link to the closed issues with these aliases, which `issues` lacks. */
  closedLinks: string[];
  linkChecksMade: number;
}
