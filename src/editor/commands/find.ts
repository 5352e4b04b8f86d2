import * as vscode from 'vscode';
import { isolate } from '../../core/direction';
import { Refusal } from '../../core/refusal';
import { plainTitle } from '../../core/words';
import { toQueryNote, tallyInWords } from '../notes/note';
import { withoutIcons } from '../window/escape';
import { whenRead } from '../window/freshness';
import { runCommand } from '../window/session';
import { needVault, writeToVault } from './actions';
import { askText } from './boxes';
import { FILTER_EXAMPLE, type TaskItem, pickTask, taskItem } from './pick-task';
import type { Commands } from './register';

const MOST_RESULTS = 1000;

export const FIND_COMMANDS: Commands = {
  async goToTask({ session, dialogue }) {
    const button = {
      iconPath: new vscode.ThemeIcon('save'),
      tooltip: 'Save as View',
      run: (filter: string) => runCommand('saveView', filter),
    };
    const options = { preselect: true, button: session.vaults.list[0] ? button : undefined };
    const task = await pickTask(session, dialogue, 'open', 'Go to Task', options);
    dialogue.close();
    if (task) await runCommand('open', { task });
  },

  async saveView(call, given: string | undefined) {
    const { session, dialogue } = call;
    const title = 'Save as View';
    needVault(session, title);
    const filter =
      given?.trim() ||
      (await askText(dialogue, { title, prompt: `The filter, such as ${FILTER_EXAMPLE}` }));
    if (!filter) return;
    const description = `The name of a group in the sidebar that shows ${filter}`;
    const request = { action: 'saveView', values: { filter } };
    await writeToVault(call, title, { name: 'name', description }, request);
  },

  /** Lists the results of the block at a line of a note, from a new read. */
  async showResults({ session }, { uri, line }: { uri: vscode.Uri; line: number }) {
    const snapshot = await session.readLocal();
    const note = toQueryNote(session, await vscode.workspace.openTextDocument(uri));
    const result = (await session.engine.runBlocks(note, MOST_RESULTS)).find(
      (each) => each.line === line,
    );
    if (!snapshot || !result) return;
    if (result.error) throw new Refusal('invalid', result.error);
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
};
