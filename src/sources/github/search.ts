// This file searches for the pull requests that ask for the user's review.
import * as z from 'zod';
import type { HttpClient, Reply } from '../http/client';
import { Issue, toIssueId } from './issues';

/** `review-requested` would add the requests to the user's teams, which can be a hundred a day. */
const QUERY = 'is:pr is:open archived:false draft:false user-review-requested:@me';
/** GitHub gives no more than 1,000 results. */
const MOST_PAGES = 10;

const SearchPage = z.object({
  total_count: z.number(),
  incomplete_results: z.boolean(),
  items: z.array(Issue),
});

export const SearchResult = z.object({
  format: z.literal(1),
  readAt: z.number(),
  pulls: z.array(Issue),
  isWhole: z.boolean(),
  /** Only a whole result of one page has an ETag. */
  etag: z.string().optional(),
});
export type SearchResult = z.infer<typeof SearchResult>;

/** Reads every page of the search. `onPage` is told of each page that GitHub has sent. */
export async function searchRequests(
  api: HttpClient,
  last: SearchResult | undefined,
  onPage: (headers: Headers, page: number) => void,
): Promise<Omit<SearchResult, 'format' | 'readAt'>> {
  const query = new URLSearchParams({ q: QUERY, sort: 'created', order: 'asc', per_page: '100' });
  const replies: Reply<z.infer<typeof SearchPage>>[] = [];
  let url: string | undefined = api.url(`/search/issues?${query.toString()}`);
  while (url && replies.length < MOST_PAGES) {
    const etag = replies.length === 0 ? last?.etag : undefined;
    const reply: (typeof replies)[number] | undefined = await api.get(url, SearchPage, etag);
    if (!reply) return { pulls: last?.pulls ?? [], isWhole: true, etag };
    onPage(reply.headers, replies.push(reply));
    url = reply.next;
  }
  const pulls = new Map(
    replies.flatMap(({ body }) => body.items).map((pull) => [toIssueId(pull), pull]),
  );
  const gaveUp = replies.some(({ body }) => body.incomplete_results);
  const isCut = replies.some(({ body, isPartial }) => isPartial || body.total_count > pulls.size);
  // A search that ran out of time says nothing of what it did not reach, so the earlier finds stay.
  const unreached = gaveUp ? (last?.pulls ?? []).filter((pull) => !pulls.has(toIssueId(pull))) : [];
  const isWhole = !gaveUp && !isCut;
  const etag = isWhole && replies.length === 1 ? replies[0]?.etag : undefined;
  return { pulls: [...pulls.values(), ...unreached], isWhole, etag };
}
