import * as vscode from 'vscode';
import { isolate } from '../../core/direction';
import { Refusal } from '../../core/refusal';
import { plainTitle } from '../../core/words';
import { noteOf, tallyInWords } from '../notes/note';
import { withoutIcons, withoutLinks } from '../window/escape';
import { announce } from '../window/feedback';
import { whenRead } from '../window/freshness';
import { Session } from '../window/session';
import type { RowNode } from '../sidebar/drawn-rows';
import { Sidebar } from '../sidebar/tree';
import { needVault } from './actions';
import { writeText } from './ask';
import { askText } from './boxes';
import { Dialogue } from './dialogue';
import { FILTER_EXAMPLE, type TaskItem, pickTask, taskItem } from './pick-task';
import { type Commands, runCommand } from './register';

const MOST_RESULTS = 1000;

export const findCommands = (session: Session, sidebar: Sidebar): Commands => ({
  async goToTask() {
    const saveAsView = { iconPath: new vscode.ThemeIcon('save'), tooltip: 'Save as View' };
    const task = await Dialogue.run((dialogue) =>
      pickTask(session, dialogue, 'open', 'Go to Task', {
        preselect: true,
        button: session.vault
          ? { ...saveAsView, run: (filter) => runCommand('saveView', filter) }
          : undefined,
      }),
    );
    if (task) await runCommand('open', { task });
  },

  async saveView(given: string | undefined) {
    const title = 'Save as View';
    needVault(session, title);
    const change = await Dialogue.run(async (dialogue) => {
      const filter =
        given?.trim() ||
        (await askText(dialogue, { title, prompt: `The filter, such as ${FILTER_EXAMPLE}` }));
      if (!filter) return undefined;
      const prompt = withoutLinks(`The name of a group in the sidebar that shows ${filter}`);
      return writeText(session, dialogue, { title, prompt }, (name) =>
        session.engine.saveView(name, filter),
      );
    });
    if (change) await announce(session, change);
  },

  /** The results of the block at a line of a note, from a new read. */
  async showResults({ uri, line }: { uri: vscode.Uri; line: number }) {
    const snapshot = await session.readLocal();
    const note = noteOf(session, await vscode.workspace.openTextDocument(uri));
    const result = (await session.engine.runBlocks(note, MOST_RESULTS)).find(
      (each) => each.line === line,
    );
    if (!snapshot || !result) return;
    if (result.error) throw new Refusal(result.error);
    const items = result.groups.flatMap(({ names, tasks }) => [
      {
        label: withoutIcons(names.map((each) => isolate(plainTitle(each))).join(' › ')),
        kind: vscode.QuickPickItemKind.Separator,
      },
      ...tasks.map((task) => taskItem(task, snapshot.clock)),
    ]);
    const choice = await vscode.window.showQuickPick<TaskItem | vscode.QuickPickItem>(items, {
      title: `${tallyInWords(result)} · ${whenRead(snapshot)}`,
      matchOnDescription: true,
    });
    if (choice && 'task' in choice) await runCommand('open', { task: choice.task });
  },

  showMore: (last: RowNode) => sidebar.showMore(last),
});
