import { claudeSettingsFile, installHook } from '../../agents/hook-install';
import { openApp } from '../../app/app';
import * as changes from '../../app/changes';
import type { Connections } from '../../app/connections';
import { writeHandoff } from '../../app/handoff';
import { LivePicture } from '../../app/live';
import { showInThings } from '../../sources/things/app';
import type { Editor, Engine } from './protocol';
import { searchTasks } from './search';
import { snapshotOf } from './snapshot';

/** The app as the editor uses it. This runs in a worker thread, and so knows nothing of `vscode`. */
export function createEngine(connections: Connections, editor: Editor): Engine {
  const app = openApp(connections, { buffers: editor, githubToken: () => editor.githubToken() });
  let lastContent = '';
  const live = new LivePicture(app, () => {
    const { content, ...rest } = snapshotOf(app, live);
    const text = JSON.stringify(content);
    editor.show({ ...rest, content: text === lastContent ? undefined : content });
    lastContent = text;
  });

  return {
    refresh: (occasion) => live.refresh(occasion).all,
    refreshLocal: () => live.refresh('hint').cheap,
    setReviewOpen(isOpen) {
      live.looksAhead = isOpen;
    },
    searchTasks: (filter, text) => searchTasks(live.picture, filter, text),
    findTask: (id) => changes.findTask(app, id),
    showInThings,
    setStatus: (id, status) => changes.setStatus(app, id, status),
    postpone: (id, when) => changes.postpone(app, id, when),
    setPriority: (id, priority) => changes.setPriority(app, id, priority),
    addTask: (text) => changes.addTask(app, text),
    capture: (text) => changes.capture(app, text),
    logWork: (text) => changes.logWork(app, text),
    createTodaysNote: () => changes.createTodaysNote(app),
    createConfiguration: () => changes.createConfiguration(app),
    excludeFolder: (folder) => changes.excludeFolder(app, folder),
    writeHandoff: (text) => writeHandoff(app, text),
    release: (id, owner) => app.claims.release(id, owner),
    installHook: (runtime, file = claudeSettingsFile()) => installHook(connections, runtime, file),
    close() {
      app.close();
    },
  };
}
