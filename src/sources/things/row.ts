import { OPEN_SETTINGS, type SourceRow } from '../contract/row';
import { showInThings } from './automation';
import { isToDoId, linkToToDo, toDoLinkIn } from './ids';

export const row: SourceRow = {
  name: 'things',
  title: 'Things',
  product: 'Things 3',
  settings: [{ key: 'database', variable: 'THINGSDB', type: 'path' }],
  connectCommand: 'connectThings',
  fixes: [OPEN_SETTINGS],
  policies: [
    {
      data: 'Today, Inbox and Logbook',
      changes: 'yes',
      expensive: 'no',
      policy: "Read from Things' own database on every request. Nothing is kept.",
    },
  ],
  owns: isToDoId,
  supports: (_, kind) => ['status', 'postpone', 'someday', 'title', 'date', 'notes'].includes(kind),
  takesNewTasks: true,
  linkIn: toDoLinkIn,
  show: (id) => showInThings(linkToToDo(id)),
};
