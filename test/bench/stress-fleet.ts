// Two runners work through a graph of tasks whose commands fail, hang and are killed. One of the
// runners is killed too, and a third takes its place.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cli, root } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { outcomeOf } from '../support/outcome';
import { startRedis } from '../support/redis';
import { judge, parseLog } from './stress-fleet-checks';
import { makeGraph } from './stress-fleet-graph';

const TASKS = Number(process.env.STRESS_TASKS ?? 200);
const SEED = Number(process.env.STRESS_SEED ?? 1);
const FLAGS = '--where is:open --agents 15 --ttl 20 --timeout 10 --retry-in 1 --json'.split(' ');
const JOB = join(root, 'test/bench/stress-fleet-job.sh');
const LONGEST_RUN_MS = 15 * 60_000;

const { jobs, note } = makeGraph(TASKS, SEED);
const listTitles = (items) => items.map(({ title }) => title);

function prepare(redisUrl?: string) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'freshlist-fleet-'));
  writeFiles(folder, { 'vault/TODO.md': note, log: '' });
  for (const [index, { fates }] of jobs.entries())
    writeFiles(folder, { [`fates/${index + 1}`]: fates.join('\n'), [`tries/${index + 1}`]: '' });
  const read = (path: string) => fs.readFileSync(join(folder, path), 'utf8');

  function start(name: string, ...args: string[]) {
    const env = {
      PATH: process.env.PATH,
      HOME: folder,
      FRESHLIST_VAULT: join(folder, 'vault'),
      FRESHLIST_STATE_DIR: join(folder, 'state'),
      FRESHLIST_REDIS_URL: redisUrl,
    };
    const limit = { timeout: LONGEST_RUN_MS, killSignal: 'SIGKILL' } as const;
    const child = spawn(process.execPath, [cli, ...args], { env, ...limit });
    const outcome = outcomeOf(child).then((ended) => {
      writeFiles(folder, { [`${name}.out`]: ended.stdout, [`${name}.err`]: ended.stderr });
      return ended;
    });
    return { name, child, outcome };
  }

  return {
    folder,
    read,
    startRunner: (name: string) => start(name, 'work', ...FLAGS, '--', 'sh', JOB, folder, name),
    readClaims: async () => JSON.parse((await start('claims', 'claims', '--json').outcome).stdout),
  };
}

/** Waits until the run is under way and one of the runner's commands has just begun to hang. */
async function waitForHang({ name, child }, readLog: () => string) {
  for (let seen = 0; child.exitCode === null && child.signalCode === null; await sleep(100)) {
    const tries = parseLog(readLog());
    const fresh = tries.slice(Math.max(seen, TASKS / 5));
    if (fresh.some(({ runner, fate }) => runner === name && fate.startsWith('hangs'))) return true;
    seen = tries.length;
  }
  return false;
}

async function stress(store: string, redisUrl?: string) {
  const { folder, read, startRunner, readClaims } = prepare(redisUrl);
  const startedAt = performance.now();
  const endings = [];
  const runToEnd = async (name: string) => endings.push(await startRunner(name).outcome);

  const [doomed, second] = [startRunner('first'), runToEnd('second')];
  const wasKilled = (await waitForHang(doomed, () => read('log'))) && doomed.child.kill('SIGKILL');
  const atKill = await readClaims();
  await Promise.all([second, runToEnd('third')]);
  const seconds = Math.round((performance.now() - startedAt) / 1000);

  const log = read('log');
  const [{ claims, stuck = [] }] = await Promise.all([readClaims(), sleep(2000)]);
  const crashed = endings.find(({ stdout }) => !stdout.includes('"finished"'));
  if (crashed) throw new Error(`A runner gave no report. See ${folder}.\n${crashed.stderr}`);
  const tries = parseLog(log);
  const { faults, done, parked, blocked, repeated } = judge({
    jobs,
    tries,
    noteBefore: note,
    noteAfter: read('vault/TODO.md'),
    killedRunner: doomed.name,
    heldAtKill: listTitles(atKill.claims),
    parked: listTitles(stuck.filter((task) => task.parked)),
    held: listTitles(claims),
    reports: endings.map(({ stdout }) => JSON.parse(stdout)),
  });
  if (!wasKilled) faults.push('The first runner ended before it could be killed.');
  if (read('log') !== log) faults.push('A command is still at work.');
  if (endings.at(-1).code !== Number(parked > 0))
    faults.push(`The last runner exited with ${endings.at(-1).code}.`);

  const count = (kind: string) => tries.filter(({ fate }) => fate.startsWith(kind)).length;
  console.log(
    `${store}, seed ${SEED}: ${done} done, ${parked} parked and ${blocked} blocked of ${TASKS} tasks, in ${seconds} s. ` +
      `Of ${tries.length} commands, ${count('fails')} failed, ${count('hangs')} hung and ${count('is-killed')} were killed. ` +
      `${repeated} ran again because the killed runner had not ticked them. ${faults.length} faults.`,
  );
  if (faults.length === 0) return fs.rmSync(folder, { recursive: true });
  // The commands that were never stopped end when they can no longer reach the log.
  fs.renameSync(folder, `${folder}-failed`);
  console.error([...faults, `The evidence is in ${folder}-failed.`].join('\n'));
  process.exitCode = 1;
}

await stress('State folder');
const redis = await startRedis();
await stress('Redis', redis.url).finally(redis.stop);
