import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { summarize } from '../core/notices';
import type { Task } from '../core/task';
import { mixRevision } from '../core/task-notes';
import { oneLine } from '../core/text';
import { quoteTimedTitle, quoteTitle } from '../core/words';
import { textDigest } from '../disk/buffers';
import { foldersAbove } from '../disk/paths';
import type { ReadText } from '../disk/writer';
import { describeHunks } from '../markdown/edit/reversal';
import { applySplices } from '../markdown/text/splice';
import { isEmptyPlan, mergePlans, type FileEdit, type Plan } from '../sources/contract/plan';
import { historyRecords } from '../vault';
import type { ChangeContext } from './context';
import { labelRefusal, relabelRenames, relabelTask } from './labels';
import { issueReceipt, MOST_TITLES, type ChangeLog, type Effects, type FileEffect } from './log';
import { transact } from './transact';

export interface Planner {
  /** The change may write to the vaults of these logs. The first log also records the steps in other apps. */
  logs: ChangeLog[];
  /** The log quotes this text for a change that has no task to name. */
  text?: string | undefined;
  /** Plans one vault's part. `earlier` has the parts of the vaults before it. */
  plan(log: ChangeLog, read: ReadText, earlier: Plan[]): Promise<Plan>;
  /** Checks the parts taken together before anything is written, and may give them another message. */
  review?(whole: Plan): Plan | Promise<Plan>;
}

/** Plans a change under its vaults' locks, again if a file changes first, and applies and logs it whole. */
export function commit(
  context: ChangeContext,
  planner: Planner,
): Promise<{ change: Change; plan: Plan }> {
  return transact(context, planner.logs, async ({ parts, applyStep }) => {
    const planned: ((typeof parts)[number] & { plan: Plan })[] = [];
    const listPlans = (): Plan[] => planned.map(({ plan, log }) => labelPlan(plan, log));
    for (const part of parts) {
      const makePlan = (): Promise<Plan> => planner.plan(part.log, part.read, listPlans());
      planned.push({ ...part, plan: await labelRefusal(part.log.vault?.label, makePlan) });
    }
    const merged = mergePlans(listPlans());
    const whole = (await planner.review?.(merged)) ?? merged;
    context.observer?.onPlan?.(whole);

    const stepped = new Map<string, Task>();
    for (const step of whole.steps) stepped.set(step.id, await applyStep(step));
    const changed = planned.filter(({ plan }) => !isEmptyPlan(plan));
    const receipt = issueReceipt(context.logs);
    const vaults = changed.flatMap(({ log }) => log.vault?.label ?? []);
    for (const { log, plan, write } of changed) {
      const files = plan.files.filter(({ isNew, splices }) => isNew === true || splices.length > 0);
      const effects = describeEffects({ ...plan, message: whole.message, files }, stepped, log);
      const titles =
        effects.tasks.length > 0 ? quoteTasks(effects.tasks, plan) : quoteText(planner);
      await write({
        texts: new Map(files.map(({ path, text, splices }) => [path, applySplices(text, splices)])),
        moves: plan.moves,
        records: {
          ...log.recordChange(receipt, effects, context.actor, { vaults, titles }),
          ...historyRecords(log.writer.folder, plan.history),
        },
      });
    }

    const { message, vault, path, line, notices } = whole;
    const created = stepped.get('');
    const tasks = created
      ? [created]
      : whole.tasks.map(({ after }) => stepped.get(after.id) ?? after);
    const change = {
      changed: changed.length > 0,
      message,
      ...(tasks.length > 0 && { task: tasks[0], tasks }),
      vault,
      path,
      line,
      notices: summarize(notices, { isBatch: tasks.length > 1 }),
      receipt: changed.length > 0 ? receipt : undefined,
    };
    return { change, plan: whole };
  });
}

/** A reworded task is named by both titles, since a reader may know it by either. */
const quoteTasks = (tasks: Task[], plan: Plan): string[] =>
  tasks.slice(0, MOST_TITLES).map((task, index) => {
    const after = plan.tasks[index]?.after ?? task;
    return [...new Set([task, after].map(quoteTimedTitle))].join(' → ');
  });

const quoteText = ({ text }: Planner): string[] =>
  text ? [quoteTitle({ title: oneLine(text) })] : [];

/** Adds the vault's name to its part, so that its paths, projects and ids are not taken for another's. */
function labelPlan(plan: Plan, log: ChangeLog): Plan {
  const vault = log.vault?.label;
  return {
    ...plan,
    vault: plan.path !== undefined || plan.files.length + plan.moves.length > 0 ? vault : undefined,
    projects: plan.projects.map((project) => ({ ...project, vault })),
    history: { ...plan.history, renamed: relabelRenames(plan.history.renamed, vault) },
  };
}

/**
 * Describes what a plan did, for the log and undo. `stepped` maps each step's id to the task that
 * the other app returned.
 */
function describeEffects(plan: Plan, stepped: Map<string, Task>, { vault }: ChangeLog): Effects {
  const findMissingFolders = (path: string): string[] =>
    foldersAbove(path).filter((folder) => !existsSync(join(vault?.root ?? '', folder)));
  const movedTo = new Map(plan.moves.map(({ from, to }) => [from, to]));
  const describeFile = ({ path: from, text, isNew, splices }: FileEdit): FileEffect => {
    const [path, hunks] = [movedTo.get(from) ?? from, describeHunks(text, splices)];
    if (!isNew) return { path, hunks };
    const whole = applySplices(text, splices);
    const created = { digest: textDigest(whole), folders: findMissingFolders(path), text: whole };
    return { path, hunks, created };
  };
  const created = stepped.get('');
  const tasks = created ? [created] : plan.tasks.map(({ before, after }) => before ?? after);
  return {
    message: plan.message,
    files: plan.files.map(describeFile),
    moves: plan.moves.map((move) => ({ ...move, folders: findMissingFolders(move.to) })),
    steps: plan.steps.map((step) => {
      const { id = step.id, revision = '', notesRevision } = stepped.get(step.id) ?? {};
      // Notes that change later stand in the way of an undo only if it would replace or delete them.
      const isAtStake = step.edit.exists === true || step.edit.notes !== undefined;
      const ofNotes = isAtStake ? (notesRevision ?? '') : undefined;
      return {
        ...step,
        id,
        revision: mixRevision(revision, notesRevision),
        notesRevision: ofNotes,
      };
    }),
    tasks: tasks.map((task) => relabelTask(task, undefined)),
    sameAs: plan.sameAs.map((task) => relabelTask(task, undefined)),
    history: plan.history,
  };
}
