import { findRedisFault } from '../../fleet/store/redis-server';
import { installAgents } from '../../agents/set-up/install';
import { uninstallAgents } from '../../agents/set-up/uninstall';
import { openApp, type App, type Host } from '../../app/app';
import { nameVaults } from '../../app/vaults';
import type { Connections } from '../../app/connections';
import { LiveReads, type ReadReason } from '../../day/live-reads';
import { perform } from '../../changes/perform';
import { suggestPlaces, listTagsInUse, tasksAt, findTypedNextAction } from '../../day/places';
import { cutTo, type QueryNote, runBlocks } from '../../day/queries';
import { readAgentWork } from '../../day/agent-work';
import { selectReport } from '../../day/briefing';
import { selectReview } from '../../day/review';
import { compareChange } from '../../changes/difference';
import { listChanges, listMoves } from '../../changes/list';
import { PERSON } from '../../core/changes';
import { findTask, searchTasks } from './search';
import { releaseClaims, retryTasks } from '../../fleet/steering';
import { listOwnReceipts, refuseNothing, undo } from '../../changes/undo';
import type { NoteAddress } from '../../core/address';
import type { Change, Claim } from '../../core/answers';
import type { Day } from '../../core/day';
import { explainByTitle, describeError, Refusal, TaskRefusal } from '../../core/refusal';
import { UnsavedNotes } from '../../disk/buffers';
import type { ActionRequest } from '../../changes/actions/action';
import type { SourceName, Task } from '../../core/task';
import type { QueryBlock } from '../../query';
import { withEvents } from '../../day/context';
import { readSource } from '../../day/read';
import type { Settings } from '../../sources/contract/row';
import { changeWithEditor } from './changing';
import { selectPlan } from './plan';
import type { Editor } from './protocol';
import { takeReminders } from './reminders';
import { takeSnapshot } from './snapshot';

/** The engine is the functions that the extension host can call in the worker thread. */
export type Engine = ReturnType<typeof createEngine>;

/** Opens the app for the editor. The engine runs in a worker thread, and so knows nothing of `vscode`. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Engine` is inferred, so that each function is listed once.
export function createEngine(connections: Connections, editor: Editor) {
  const host: Host = {
    actor: { by: PERSON, via: 'editor' },
    buffers: editor,
    token: (source) => editor.token(source),
    send: (url, headers) => editor.send(url, headers),
  };
  const app = openApp(connections, host);
  let lastLists = '';
  let staleAt = Infinity;
  const unfolded = new Map<string, number>();
  const publish = (): void => {
    const { lists, ...rest } = takeSnapshot(app, live, unfolded);
    const text = JSON.stringify(lists);
    editor.show({ ...rest, lists: text === lastLists ? undefined : lists });
    lastLists = text;
    staleAt = rest.staleAt;
  };
  const live = new LiveReads(app, publish);

  let writes: Promise<unknown> = Promise.resolve();
  const write = <T>(running: Promise<T>): Promise<T> => {
    writes = Promise.allSettled([writes, running]).then(() => undefined);
    return running;
  };

  const writeVault = <T>(job: () => Promise<T>): Promise<T> =>
    write(editor.confirmVault().then(job));

  let lastChanged: Task | undefined;
  const change = async (job: (app: App) => Promise<Change>, chosen?: Task[]): Promise<Change> => {
    const made = await byTitle(changeWithEditor(app, editor, job), chosen);
    live.outdate(made.tasks ?? []);
    lastChanged = made.task;
    return made;
  };

  const skipped = new Set<string>();
  const undoChange = (receipt: string): Promise<Change> =>
    write(change((its) => undo(its, receipt)));

  return {
    /** The promise settles when every source has answered, and the top is verified. */
    async refresh(reason: ReadReason) {
      const { cheap, all } = live.refresh(reason);
      await cheap;
      // A source that is resting or slow brings no news, and the clock must move on without it.
      if (Date.now() >= staleAt) publish();
      await all;
    },
    /** Ids hold their vault's name, so a vault that is given another needs a new engine. */
    hasCurrentNames: () =>
      nameVaults(connections.vaults).every(
        ({ label }, index) => label === app.vaults[index]?.label,
      ),
    /** The promise settles as soon as the local sources have answered. */
    refreshLocal: () => live.refresh('hint').cheap,
    takeReminders: () => takeReminders(app, live),
    async review(options: { week: boolean }) {
      const { view, pending } = live;
      live.lookAhead();
      return {
        ...selectReview(view, options),
        agents: await readAgentWork(app, view, options),
        clock: view.clock,
        pending,
      };
    },
    plan: (day: Day | undefined, view: 'day' | 'week') => ({
      ...selectPlan(live.view, { day, isWeek: view === 'week', lastChanged }),
      pending: live.pending,
    }),
    report: () => ({ ...selectReport(app, live.view), clock: app.clock(), pending: live.pending }),
    /** Makes snapshots hold this many rows of a folded list, or none if there is no limit. */
    unfold(key: string, limit?: number) {
      if (limit === undefined) unfolded.delete(key);
      else unfolded.set(key, limit);
      publish();
    },
    searchTasks: (command: string, filter: string) => searchTasks(live.view, command, filter),
    /** Runs a note's blocks, or those given, on the latest read. Each is cut to `limit` tasks. */
    runBlocks: (note: QueryNote, limit: number, blocks?: QueryBlock[]) =>
      runBlocks(live.view, note, blocks).map((result) => cutTo(result, limit)),
    suggestPlaces: (task: Task) => suggestPlaces(live.view, task),
    listTagsInUse: (vault?: string) => listTagsInUse(live.view, vault),
    findTypedNextAction: (project: string, vault?: string) =>
      findTypedNextAction(live.view, project, vault),
    tasksAt: (note: NoteAddress, stretches: { first: number; last: number }[]) =>
      tasksAt(live.view, note, stretches),
    findTask: (seen: Task) => byTitle(findTask(app, seen), [seen]),
    listMoves: (since: number) => listMoves(app, since),
    async listChanges(limit: number) {
      const all = await listChanges(app);
      return { changes: all.slice(0, limit), total: all.length, clock: app.clock() };
    },
    compareChange: (receipt: string) => byTitle(compareChange(app, receipt)),

    perform(request: Omit<ActionRequest, 'ids' | 'revisions'>, chosen: Task[] = []) {
      const joined = (key: 'id' | 'revision'): string | undefined =>
        chosen.map((task) => task[key]).join() || undefined;
      const named = { ...request, ids: joined('id'), revisions: joined('revision') };
      const run = (): Promise<Change> => change((its) => perform(its, named), chosen);
      // A new title, even in another app, can reword a project's next action.
      const mayWriteVault =
        request.values?.title !== undefined ||
        chosen.length === 0 ||
        chosen.some(({ source }) => source === 'vault');
      return mayWriteVault ? writeVault(run) : write(run());
    },
    undo: undoChange,
    /** Takes back the latest change that was made in the editor, or says why that one cannot be undone. */
    async undoLatest(): Promise<Change | { receipt: string; cause: string }> {
      await writes;
      const receipt = listOwnReceipts(app).find((each) => !skipped.has(each));
      if (receipt === undefined) throw refuseNothing(app.actor);
      return undoChange(receipt).catch((error: unknown) => {
        // A change that only waits for a save can still be undone.
        if (error instanceof UnsavedNotes) throw error;
        return { receipt, cause: describeError(error) };
      });
    },
    /** Lets `undoLatest` pass over a change that cannot be undone. */
    skipUndo: (receipt: string) => void skipped.add(receipt),
    releaseClaim: (tasks: Task[], lost?: Claim[]) => write(releaseClaims(app, tasks, lost)),
    retry: (tasks: Task[]) => write(retryTasks(app, tasks)),
    findRedisFault,
    /** Reads a source afresh with settings that are not stored yet, and says why that failed. */
    async findSourceFault(name: SourceName, settings: Settings) {
      const trial = openApp({ ...connections, vaults: [], sources: { [name]: settings } }, host);
      const request = { clock: app.clock(), isForAgenda: true };
      const reads = withEvents(trial).sources.map((source) => readSource(source, request));
      const [reading] = await Promise.all(reads).finally(() => trial.close());
      return reading?.status.problems[0]?.message;
    },
    installAgents: (script: string, folders: (string | null)[]) =>
      writeVault(() => installAgents(connections, { script, folders })),
    uninstallAgents: (folders: (string | null)[]) =>
      write(uninstallAgents(connections.stateFolder, { folders })),
    /** Waits for the writes that are under way, since the thread is ended next. */
    async close() {
      await writes;
      app.close();
    },
  };
}

/** The editor never shows an id, so its refusals name tasks as their rows did. */
const byTitle = <T>(running: Promise<T>, chosen: Task[] = []): Promise<T> =>
  running.catch((error: unknown) => {
    throw error instanceof TaskRefusal
      ? new Refusal(error.code, explainByTitle(error, chosen))
      : error;
  });
