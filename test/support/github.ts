import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

export const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

/** As much of GitHub's REST API as Freshlist uses, on the loopback address, for the user "Dev". */
export async function startGitHub(issueCount = 0) {
  const threads = new Map();
  const hub = {
    issues: [],
    /** Reviews and line comments, under keys such as `5/reviews`. */
    pulls: {},
    log: [],
    /** The scopes of a classic token. */
    scopes: 'gist, repo',
    token: 'secret-token',
    mostAtOnce: 0,
    /** May return a reply of its own, or a promise that holds the request up. */
    intercept: () => undefined,

    assign(number, fields = {}) {
      threads.set(number, []);
      hub.issues.push({
        number,
        title: `Bug ${number}`,
        state: 'open',
        html_url: `https://github.com/team/tool/issues/${number}`,
        repository_url: `${hub.url}/repos/team/tool`,
        assignees: [{ login: 'Dev' }],
        comments: 0,
        created_at: '2020-01-01T00:00:00Z',
        updated_at: '2020-01-01T00:00:00Z',
        ...fields,
      });
    },
    /** Opens a pull request that asks Dev for a review. Search goes on finding it while `isIndexed`. */
    askReview(number, fields = {}) {
      hub.assign(number, {
        title: `Pull ${number}`,
        html_url: `https://github.com/team/tool/pull/${number}`,
        user: { login: 'author' },
        assignees: [],
        pull_request: { merged_at: null },
        requested_reviewers: [{ login: 'Dev' }],
        isIndexed: true,
        ...fields,
      });
    },
    review(number, login, at = minutesAgo(2)) {
      (hub.pulls[`${number}/reviews`] ??= []).push({ user: { login }, submitted_at: at });
      const pull = hub.issue(number);
      pull.requested_reviewers = pull.requested_reviewers.filter((user) => user.login !== login);
    },
    /** Comments as `comment` does, and the list shows that at once. */
    speak(number, login, at = minutesAgo(0)) {
      hub.comment(number, login, at);
      Object.assign(hub.issue(number), { comments: threads.get(number).length, updated_at: at });
    },
    countSearches: () => hub.log.filter(({ path }) => path === '/search/issues').length,
    issue: (number) => hub.issues.find((issue) => issue.number === number),
    /** The list of issues does not show it, as on the real service for a while. */
    comment: (number, login, at = minutesAgo(2)) =>
      threads.get(number).push({ user: login && { login }, created_at: at }),
    /** The issues whose comments were asked for, since this was last called. */
    takeChecked: () =>
      [...new Set(hub.log.splice(0).flatMap(({ path }) => /(\d+)\/comments/.exec(path)?.[1] ?? []))]
        .map(Number)
        .sort((a, b) => a - b),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };

  const pageOf = (url, rows) => {
    const page = Number(url.searchParams.get('page') ?? 1);
    const size = Number(url.searchParams.get('per_page') ?? 30);
    url.searchParams.set('page', page + 1);
    const headers = rows.length > page * size ? { link: `<${url}>; rel="next"` } : {};
    return { headers, json: rows.slice((page - 1) * size, page * size) };
  };
  const route = (url) => {
    const [, pull] = /\/pulls\/(\d+\/\w+)$/.exec(url.pathname) ?? [];
    if (pull) return pageOf(url, hub.pulls[pull] ?? []);
    const [, number, wantsComments] =
      /^\/repos\/team\/tool\/(?:issues|pulls)\/(\d+)(\/comments)?$/.exec(url.pathname) ?? [];
    if (url.pathname === '/user')
      return {
        json: { login: 'Dev' },
        headers: hub.scopes === undefined ? {} : { 'x-oauth-scopes': hub.scopes },
      };
    if (url.pathname === '/search/issues') {
      if (!/\bis:pr\b/.test(url.searchParams.get('q'))) return { status: 422 };
      const found = hub.issues
        .filter(({ isIndexed }) => isIndexed)
        .map((pull) => ({ ...pull, state: 'open' }));
      const { headers, json: items } = pageOf(url, found);
      return { headers, json: { total_count: found.length, incomplete_results: false, items } };
    }
    if (url.pathname === '/issues')
      return pageOf(
        url,
        hub.issues.filter(
          ({ state, assignees, closed_at }) =>
            state === url.searchParams.get('state') &&
            assignees.some(({ login }) => login === 'Dev') &&
            !(closed_at < (url.searchParams.get('since') ?? '')),
        ),
      );
    if (!hub.issue(Number(number))) return { status: 404 };
    return wantsComments
      ? pageOf(url, threads.get(Number(number)))
      : { json: hub.issue(Number(number)) };
  };

  let atOnce = 0;
  const server = createServer(async (request, response) => {
    hub.mostAtOnce = Math.max(hub.mostAtOnce, ++atOnce);
    const url = new URL(request.url, hub.url);
    const isKnown = request.headers.authorization === `Bearer ${hub.token}`;
    if (request.method !== 'GET') throw new Error(`GitHub was sent a ${request.method}.`);
    const reply = (await hub.intercept(url)) ?? (isKnown ? route(url) : { status: 401 });
    if (reply === 'reset') return request.socket.destroy();
    const body = reply.text ?? JSON.stringify(reply.json ?? {});
    const etag = `"${createHash('sha256').update(body).digest('hex')}"`;
    const status = reply.status ?? (request.headers['if-none-match'] === etag ? 304 : 200);
    hub.log.push({ path: url.pathname, status });
    atOnce--;
    if (status === 304) response.writeHead(304).end();
    else response.writeHead(status, { etag, ...reply.headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.url = `http://127.0.0.1:${server.address().port}`;
  for (let number = 1; number <= issueCount; number++) hub.assign(number);
  return hub;
}
