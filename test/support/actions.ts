// The actions as plain calls, for tests that run them in their own process.
import { perform } from '../../src/changes/perform';

const STATUS_ACTIONS = { done: 'done', open: 'reopen', cancelled: 'cancel' };

export const setStatus = (app, ids, status, revisions?) =>
  perform(app, { action: STATUS_ACTIONS[status], ids, revisions });
export const postpone = (app, ids, when, revisions?) =>
  perform(app, { action: 'postpone', ids, revisions, values: { when } });
export const setPriority = (app, ids, level, revisions?) =>
  perform(app, { action: 'priority', ids, revisions, values: { level } });
export const addTask = (app, text, due?) => perform(app, { action: 'add', values: { text, due } });
export const capture = (app, text) => perform(app, { action: 'capture', values: { text } });
export const logWork = (app, text) => perform(app, { action: 'log', values: { text } });
export const createTodaysNote = (app) => perform(app, { action: 'note' });
export const writeHandoff = (app, text) => perform(app, { action: 'handoff', values: { text } });
export const saveView = (app, name, filter) =>
  perform(app, { action: 'saveView', values: { name, filter } });
export const excludeFolder = (app, folder) =>
  perform(app, { action: 'exclude', values: { folder } });

/** Runs any action on the tasks that have these titles. */
export async function act(vault, action, titles, values = {}) {
  const ids = await Promise.all([titles].flat().map((title) => vault.idOf(title)));
  return perform(vault.app, { action, ids: ids.join(), values });
}
