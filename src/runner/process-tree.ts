// This file ends a command together with every process that it has started.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { groupBy } from '../core/collections';
import { ignoreFailure } from '../core/failures';

/** A command has this long to end after it is asked to, and is then killed. */
export const GRACE_MS = 5000;
/** A process that outlives its kill by this long is stuck in the system, or belongs to another user. */
const KILLED_MS = 5000;
const POLL_MS = 100;

export const HAS_GROUPS = process.platform !== 'win32';

const runProgram = promisify(execFile);

interface Process {
  pid: number;
  parent: number;
  group: number;
}

/**
 * Asks the tree of the command `pid` to end, kills it once `isOverdue` says so, and returns when it
 * has gone. Windows has no signal to ask with, so there the tree is killed at once.
 */
export async function endTree(pid: number, isOverdue: () => boolean): Promise<void> {
  if (!HAS_GROUPS) return killOnWindows(pid);
  // The command leads a group. A descendant may lead another, as the shells of agent clients do.
  let groups = new Set([pid]);
  const asked = new Set<number>();
  let killedAt = Infinity;
  while (Date.now() - killedAt < KILLED_MS) {
    if (![...groups].some((group) => signal(-group, 0))) return;
    groups = findGroups(await listProcesses(), groups);
    if (groups.size === 0) return;
    if (isOverdue()) killedAt = Math.min(killedAt, Date.now());
    for (const group of groups) {
      if (killedAt < Infinity) signal(-group, 'SIGKILL');
      else if (!asked.has(group)) signal(-group, 'SIGTERM');
      asked.add(group);
    }
    await setTimeout(POLL_MS);
  }
}

/** Returns false if there is no such process or group. */
const signal = (target: number, name: NodeJS.Signals | 0): boolean =>
  ignoreFailure(() => process.kill(target, name)) ?? false;

/** Finds the groups of every process that is in one of `known`, or descends from one that is. */
function findGroups(all: Process[], known: Set<number>): Set<number> {
  const children = groupBy(all, ({ parent }) => parent);
  const tree = new Set(all.filter(({ group }) => known.has(group)));
  for (const { pid } of tree) for (const child of children.get(pid) ?? []) tree.add(child);
  return new Set([...tree].map(({ group }) => group));
}

/** Leaves out processes that have ended and were never collected, since a container may keep those for ever. */
async function listProcesses(): Promise<Process[]> {
  const rows = process.platform === 'linux' ? readProcFolder() : await askPs();
  return rows.flatMap((row) => {
    const [pid, state, parent, group] = row.trim().split(/\s+/);
    if (!group || state?.startsWith('Z')) return [];
    return { pid: Number(pid), parent: Number(parent), group: Number(group) };
  });
}

/** A slim container has no `ps`. The program's name, in brackets, is dropped, since it may hold any character. */
const readProcFolder = (): string[] =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ignoreFailure(() => readFileSync(`/proc/${pid}/stat`, 'latin1')) ?? '')
    .map((row) => row.replace(/\(.*\)/s, ''));

async function askPs(): Promise<string[]> {
  const columns = ['pid', 'state', 'ppid', 'pgid'].flatMap((name) => ['-o', `${name}=`]);
  return (await runProgram('/bin/ps', ['-A', ...columns])).stdout.split('\n');
}

async function killOnWindows(pid: number): Promise<void> {
  // The path is whole, since Windows would look in the working folder first.
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  await runProgram(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true }).catch(() =>
    signal(pid, 'SIGKILL'),
  );
}
