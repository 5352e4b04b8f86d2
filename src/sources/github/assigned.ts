import type { Calendar } from '../../core/clock';
import type { HttpClient } from '../http/client';
import type { GitHubCache } from './cache';
import type { Issue, ReplyState } from './issues';

/** What is known of an account's issues at one moment. A check returns a new one, since a reading never changes. */
export interface Assigned {
  /** Makes a client for one round of requests, so that an outage is not remembered past it. */
  connect: () => HttpClient;
  cache: GitHubCache;
  /** The API's address. */
  base: string;
  calendar: Calendar;
  login: string;
  issues: Map<string, Issue>;
  replyStates: Map<string, ReplyState>;
  state: 'fresh' | 'cached';
  readAt: number;
  problems: string[];
  mayRecover?: boolean;
  /** Notes link to the closed issues with these aliases, which `issues` lacks. */
  closedLinks: string[];
  linkChecksMade: number;
}
