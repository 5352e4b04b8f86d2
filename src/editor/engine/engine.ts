import { claudeSettingsFile, installHook } from '../../agents/hooks/install';
import { openApp, statScriptBeside } from '../../app/app';
import type { Connections } from '../../app/connections';
import { writeHandoff } from '../../changes/handoff';
import { LiveReads } from '../../day/live-reads';
import { createConfiguration, perform } from '../../changes/perform';
import { placesFor, tagsInUse, tasksAt, typedNextAction } from '../../day/places';
import { cutTo, runBlocks, saveView } from '../../day/queries';
import { Receipts } from '../../changes/receipts';
import { findTask, searchTasks } from './search';
import { releaseClaims, retryTasks } from '../../fleet/steering';
import { findOwnLatest, skipUndo, undo } from '../../changes/undo';
import type { Change } from '../../core/answers';
import {
  explainByTitle,
  messageOf,
  Refusal,
  TaskRefusal,
  type NamedTask,
} from '../../core/refusal';
import { UnsavedNotes } from '../../disk/buffers';
import { changeWithEditor } from './changing';
import type { Editor, Engine } from './protocol';
import { snapshotOf } from './snapshot';

/** The app as the editor uses it. This runs in a worker thread, and so knows nothing of `vscode`. */
export function createEngine(connections: Connections, editor: Editor): Engine {
  const app = openApp(connections, {
    buffers: editor,
    statScript: statScriptBeside(__filename),
    token: (source) => editor.token(source),
    send: (url, headers) => editor.send(url, headers),
  });
  let lastContent = '';
  let week = false;
  const unfolded = new Map<string, number>();
  const publish = (): void => {
    const { content, ...rest } = snapshotOf(app, live, unfolded, { week });
    const text = JSON.stringify(content);
    editor.show({ ...rest, content: text === lastContent ? undefined : content });
    lastContent = text;
  };
  const live = new LiveReads(app, publish);

  let writes: Promise<unknown> = Promise.resolve();
  const write = <T>(running: Promise<T>): Promise<T> => {
    writes = Promise.allSettled([writes, running]).then(() => undefined);
    return running;
  };

  const writeVault = <T>(job: () => Promise<T>): Promise<T> =>
    write(editor.confirmVault().then(job));

  const undoOwn = (receipt?: string): Promise<Change> =>
    byTitle(write(changeWithEditor(app, editor, (its) => undo(its, receipt, 'own'))));

  return {
    refresh: (reason) => live.refresh(reason).all,
    refreshLocal: () => live.refresh('hint').cheap,
    setOpenReviews(reviews) {
      live.looksAhead = reviews.length > 0;
      week = reviews.includes('weekly');
    },
    unfold(key, limit) {
      if (limit === undefined) unfolded.delete(key);
      else unfolded.set(key, limit);
      publish();
    },
    searchTasks: (command, filter) => searchTasks(live.readResult, command, filter),
    runBlocks: (note, limit, blocks) =>
      runBlocks(live.readResult, note, blocks).map((result) => cutTo(result, limit)),
    placesFor: (task) => placesFor(live.readResult, task),
    tagsInUse: () => tagsInUse(live.readResult),
    typedNextAction: (project) => typedNextAction(live.readResult, project),
    tasksAt: (path, stretches) => tasksAt(live.readResult, path, stretches),
    saveView: (name, filter) => writeVault(() => saveView(app, name, filter)),
    findTask: (seen) => byTitle(findTask(app, seen.id, seen.revision), [seen]),
    listMoves: (since) => new Receipts(app.writer.folder).listMoves(since),

    perform(request, chosen = []) {
      const joined = (key: 'id' | 'revision'): string | undefined =>
        chosen.map((task) => task[key]).join() || undefined;
      const named = { ...request, ids: joined('id'), revisions: joined('revision') };
      const run = (): Promise<Change> =>
        byTitle(
          changeWithEditor(app, editor, (its) => perform(its, named)),
          chosen,
        );
      // A new title, even in another app, can reword a project's next action.
      const mayWriteVault =
        request.values?.title !== undefined ||
        chosen.length === 0 ||
        chosen.some(({ source }) => source === 'vault');
      return mayWriteVault ? writeVault(run) : write(run());
    },
    undo: undoOwn,
    undoLatest: () =>
      undoOwn().catch((error: unknown) => {
        const receipt = findOwnLatest(app);
        // A change that only waits for a save can still be undone.
        if (!receipt || error instanceof UnsavedNotes) throw error;
        return { receipt, cause: messageOf(error) };
      }),
    skipUndo: (receipt) => skipUndo(app, receipt),
    createConfiguration: () => writeVault(() => createConfiguration(app)),
    writeHandoff: (text) => writeVault(() => writeHandoff(app, text)),
    release: (tasks) => write(releaseClaims(app, tasks)),
    retry: (tasks) => write(retryTasks(app, tasks)),
    installHook: (script, file = claudeSettingsFile()) =>
      writeVault(() => installHook(connections, script, file)),
    async close() {
      await writes;
      app.close();
    },
  };
}

/** The editor never shows an id, so its refusals name tasks as their rows did. */
const byTitle = <T>(running: Promise<T>, chosen: NamedTask[] = []): Promise<T> =>
  running.catch((error: unknown) => {
    throw error instanceof TaskRefusal ? new Refusal(explainByTitle(error, chosen)) : error;
  });
