// Runs the loop of docs/claims.md in thirty shells, against a GitHub that fails one request in ten.

import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { cli, root } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { startGitHub } from '../support/github';
import { startRedis } from '../support/redis';

const AGENTS = 30;
const [ISSUES, TASKS] = [30, 30];
const isHopeless = (title) => /0$/.test(title);

const [loop] = /(?<=```sh\n)[^]+?(?=```)/.exec(
  readFileSync(join(root, 'docs', 'claims.md'), 'utf8'),
);

/** Each piece of work is reported to the stand-in, which closes an issue as an agent would. */
const script = (url) => `
  freshlist() {
    case " $* " in *' --failed '*) set -- "$@" --retry-in 1 ;; esac
    '${process.execPath}' '${cli}' "$@"
  }
  do_the_work() { curl --silent --fail --noproxy '*' --get --data-urlencode "task=$1" '${url}/work'; }
  ${loop}`;

async function stress(name, redisUrl) {
  const home = mkdtempSync(join(tmpdir(), 'freshlist-fleet-'));
  writeFiles(home, {
    'vault/Inbox.md': Array.from({ length: TASKS }, (_, index) => `- [ ] Job ${index + 1}\n`).join(
      '',
    ),
  });
  const hub = await startGitHub(ISSUES);
  const tries = new Map();
  let [requests, isFlaky] = [0, true];
  hub.intercept = ({ pathname, searchParams }) => {
    if (pathname !== '/work')
      return isFlaky && ++requests && Math.random() < 0.1 ? { status: 502 } : undefined;
    const { title, source, id } = JSON.parse(searchParams.get('task'));
    tries.set(title, (tries.get(title) ?? 0) + 1);
    if (isHopeless(title)) return { status: 500 };
    const now = new Date().toISOString();
    if (source === 'github')
      Object.assign(hub.issue(Number(id.split('#')[1])), {
        state: 'closed',
        closed_at: now,
        updated_at: now,
      });
    return { json: {} };
  };
  const env = {
    PATH: process.env.PATH,
    FRESHLIST_VAULT: join(home, 'vault'),
    FRESHLIST_STATE_DIR: join(home, 'state'),
    FRESHLIST_REDIS_URL: redisUrl ?? '',
    FRESHLIST_GITHUB: '1',
    GITHUB_API_URL: hub.url,
    GH_ENTERPRISE_TOKEN: 'secret-token',
  };
  const run = (program, ...args) =>
    promisify(execFile)(program, args, { env, timeout: 20 * 60_000, maxBuffer: 1 << 26 });
  await Promise.all(Array.from({ length: AGENTS }, () => run('sh', '-c', script(hub.url))));
  isFlaky = false;
  const { claims, stuck = [] } = JSON.parse(
    (await run(process.execPath, cli, 'claims', '--json')).stdout,
  );
  hub.stop();
  rmSync(home, { recursive: true });

  const hopeless = [...tries.keys()].filter(isHopeless);
  const wrong = [...tries].filter(([title, times]) => times !== (isHopeless(title) ? 3 : 1));
  const parked = stuck.filter(({ parked, title }) => parked && isHopeless(title));
  console.log(
    `${name}: ${tries.size} of ${ISSUES + TASKS} tasks were taken, over ${requests} requests. ` +
      `${wrong.length} were done twice or tried too often, ${parked.length} of ${hopeless.length} hopeless ones are parked, ${claims.length} claims are left.`,
  );
  if (
    tries.size < ISSUES + TASKS ||
    wrong.length + claims.length > 0 ||
    parked.length < hopeless.length
  )
    process.exitCode = 1;
}

await stress('State folder');
const redis = await startRedis();
await stress('Redis', redis.url).finally(redis.stop);
