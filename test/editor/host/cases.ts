import { deepEqual, doesNotMatch, equal, match, ok } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import released from '../../released/manifest.json';
import { writeFiles } from '../../support/files';
import { startThings } from '../../support/things';
import {
  DAY,
  TODAY,
  chooseVault,
  command,
  eventually,
  extension,
  listLabels,
  newFolder,
  listRows,
  setting,
  workspace,
} from './window';

const parts = () => extension.exports;
const firstRow = (group = 'Today') => listRows(group)[0];

export const cases = {
  async 'an ordinary code folder is no vault, and starts no reading'() {
    writeFiles(workspace, { 'README.md': `- [ ] Not mine 📅 ${DAY}`, 'docs/2020-01-01.md': '' });
    await command('refresh');
    const { session, sidebar, mcp } = parts();
    deepEqual(
      [
        session.vaults.list,
        session.thread,
        sidebar.getChildren(),
        mcp.provideMcpServerDefinitions(),
      ],
      [[], undefined, [], []],
    );
  },

  async 'the vault is a marked folder, else the setting, else a folder with a recent daily note'() {
    const vaultNow = async () => (await command('refresh'), parts().session.vaults.list[0].root);
    writeFiles(workspace, { [`journal/${DAY}.md`]: '' });
    equal(await vaultNow(), workspace);
    const { root } = await chooseVault({});
    equal(await vaultNow(), root);
    writeFiles(workspace, { '.obsidian/app.json': {} });
    equal(await vaultNow(), workspace);
    for (const name of ['journal', '.obsidian']) rmSync(join(workspace, name), { recursive: true });
  },

  async 'the setting takes a list of vaults, and one that is missing hides no other'() {
    const [first, second] = [newFolder(), newFolder()];
    writeFiles(first, { '.freshlist/config.json': { name: 'work' }, [TODAY]: '- [ ] Report\n' });
    writeFiles(second, { '.freshlist/config.json': { name: 'home' }, [TODAY]: '- [ ] Mow\n' });
    await setting('vault', [first, second, join(second, '..', 'gone')]);
    await command('refresh');
    const { sidebar } = parts();
    await eventually(() => equal(sidebar.view.title, 'work, home, gone'));
    match(sidebar.view.message, /gone: failed/);
    deepEqual(
      listRows('Today').map(({ row }) => [row.label, row.vault]),
      [
        ['Report', 'work'],
        ['Mow', 'home'],
      ],
    );
  },

  async 'every command of the release still exists'() {
    const registered = await vscode.commands.getCommands();
    deepEqual(
      released.commands.filter((id) => !registered.includes(id)),
      [],
    );
  },

  async 'every command of the manifest exists, and no key binding clashes with a built-in one'() {
    const { commands, keybindings } = extension.packageJSON.contributes;
    const registered = await vscode.commands.getCommands();
    deepEqual(
      commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
    const defaults = await vscode.workspace.openTextDocument(
      vscode.Uri.parse('vscode://defaultsettings/keybindings.json'),
    );
    const bound = [...defaults.getText().matchAll(/"key": "([^"]+)",\s+"command": "([^"]+)"/g)];
    // Shift and an arrow are the list's own keys, and are bound to do what they do in every list.
    for (const { key, mac } of keybindings.filter((each) => !each.key.startsWith('shift+'))) {
      deepEqual(
        bound
          .filter(([, each]) => each === key || each === mac)
          .map(([, , name]) => name)
          .sort(),
        keybindings
          .filter((each) => each.key === key)
          .map(({ command }) => command)
          .sort(),
      );
    }
  },

  async 'a change on disk shows without being asked for, and an unchanged read redraws nothing'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Before\n' });
    await eventually(() => {
      // A watcher starts a little after it is asked for, so the write is repeated until one hears it.
      if (listLabels('Today')[0] !== 'After') vault.write({ [TODAY]: '- [ ] After\n' });
      deepEqual(listLabels('Today'), ['After']);
    });
    let redraws = 0;
    const listener = parts().sidebar.onDidChangeTreeData(() => redraws++);
    await command('refresh');
    listener.dispose();
    equal(redraws, 0);
    match(parts().statusBar.text, /^\$\(check\) 1 · \d\d:\d\d$/);
  },

  async "it reads again by itself at the day's turn"() {
    const turn = new Date(Math.ceil((Date.now() + 5000) / 60_000) * 60_000);
    await chooseVault({
      '.freshlist/config.json': { dayStartsAt: turn.toTimeString().slice(0, 5) },
    });
    const before = parts().session.snapshot.lists.day;
    await new Promise((resolve) => setTimeout(resolve, turn - Date.now()));
    await eventually(() => ok(parts().session.snapshot.lists.day > before));
  },

  async 'in an open note, a tick is saved with nothing else, and Undo takes it back'() {
    const text = '- [ ] Tick me\r\nHard break  \r\n';
    const vault = await chooseVault({ [TODAY]: text });
    const { document } = await vault.show();
    await command('finish', firstRow());
    deepEqual(
      [vault.read(), document.isDirty],
      [text.replace('[ ] Tick me', `[x] Tick me ✅ ${DAY}`), false],
    );
    await vscode.commands.executeCommand('undo');
    await eventually(() =>
      deepEqual([document.getText(), listLabels('Today')], [text, ['Tick me']]),
    );
  },

  async 'a tick waits for a save that began before its own, as Auto Save does'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Raced\n' });
    const { document } = await vault.show();
    const listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => {
        if (contentChanges.length > 0) void document.save();
      }),
      vscode.workspace.onWillSaveTextDocument((event) => event.waitUntil(sleep(1000))),
    );
    await command('finish', firstRow()).finally(() => listeners.dispose());
    deepEqual([vault.read(), document.isDirty], [`- [x] Raced ✅ ${DAY}\n`, false]);
  },

  async 'a tick in a background tab sets off no save action'() {
    const vault = await chooseVault({ [TODAY]: 'Hard break  \n\n- [ ] Behind', 'Other.md': '' });
    await vault.show();
    await vault.show('Other.md');
    await command('finish', firstRow());
    equal(vault.read(), `Hard break  \n\n- [x] Behind ✅ ${DAY}`);
  },

  async 'a click lands on its line in an open note that has just changed on disk'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Moving\n' });
    await vault.show();
    const { opens } = firstRow().row;
    vault.write({ [TODAY]: `${'\n'.repeat(30)}- [ ] Moving\n` });
    await command('open', opens);
    await eventually(() => equal(vscode.window.activeTextEditor.selection.active.line, 30));
  },

  async 'unsaved text counts, and a tick neither loses nor saves it'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Saved\n' });
    const editor = await vault.show();
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '- [ ] Typed\n'));
    await eventually(() =>
      deepEqual(
        listRows('Today').map(({ row }) => [row.label, row.description]),
        [
          ['Typed', 'unsaved'],
          ['Saved', ''],
        ],
      ),
    );
    await command('finish', listRows('Today')[1]);
    deepEqual(
      [editor.document.getText(), editor.document.isDirty, vault.read()],
      [`- [ ] Typed\n- [x] Saved ✅ ${DAY}\n`, true, '- [ ] Saved\n'],
    );
  },

  async 'a note with unsaved text is a problem once it has also changed on disk'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Saved\n' });
    const editor = await vault.show();
    const problemPaths = () => parts().session.snapshot.lists.problems.map(({ path }) => path);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '- [ ] Typed\n'));
    await command('refresh');
    deepEqual([listLabels('Today'), problemPaths()], [['Typed', 'Saved'], []]);

    vault.write({ [TODAY]: '- [ ] Saved\n- [ ] Synced\n' });
    await command('refresh');
    deepEqual(problemPaths(), [TODAY]);
    match(firstRow('Left out').row.description, /unsaved/);

    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(() =>
      deepEqual([listLabels('Today'), problemPaths()], [['Saved', 'Synced'], []]),
    );
  },

  async 'an open note that has just changed on disk keeps that change'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Mine\n' });
    await vault.show();
    const row = firstRow();
    vault.write({ [TODAY]: 'Synced\n\n- [ ] Mine\n' });
    await command('doToday', row);
    equal(vault.read(), `Synced\n\n- [ ] Mine ⏳ ${DAY}\n`);
  },

  async 'a read-only note is left alone, even when it is open'() {
    const vault = await chooseVault({ [TODAY]: '- [ ] Locked\n' });
    chmodSync(join(vault.root, TODAY), 0o444);
    const { document } = await vault.show();
    await command('finish', firstRow());
    deepEqual(
      [document.getText(), vault.read(), listLabels('Today')],
      ['- [ ] Locked\n', '- [ ] Locked\n', ['Locked']],
    );
  },

  async "Open Today's Note makes it from the template"() {
    const vault = await chooseVault({ 'Templates/Daily Note.md': '# {{title}}\n' });
    deepEqual(listLabels('Daily note'), ["Create today's note"]);
    await command('openTodaysNote');
    deepEqual(
      [vscode.window.activeTextEditor.document.getText(), vault.read(), listLabels('Daily note')],
      [`# ${DAY}\n`, `# ${DAY}\n`, [DAY]],
    );
  },

  async 'a missing vault or a wrong setting is named, with a way to mend it'() {
    const vault = await chooseVault({
      '.freshlist/config.json': { carryOverDays: '[x](command:evil)' },
      [TODAY]: '',
    });
    const { sidebar, statusBar } = parts();
    match(sidebar.view.message, /carryOverDays/);
    await command('openConfiguration');
    match(vscode.window.activeTextEditor.document.fileName, /config\.json$/);
    await setting('vault', join(vault.root, '[x](command:evil)'));
    await eventually(() => match(sidebar.view.message, /does not exist/));
    doesNotMatch(sidebar.view.message, /\]\(/);
    deepEqual(
      [statusBar.text, sidebar.getChildren()[0].row.label],
      ['$(warning) Vault failed', 'Choose Vault'],
    );
  },

  async 'a title stays text in its tooltip, and its row has a spoken label'() {
    await chooseVault({ [TODAY]: '- [ ] <b>x</b> _y_ ![](command:evil) $(zap)\n' });
    const { sidebar } = parts();
    const item = sidebar.resolveTreeItem(
      sidebar.getTreeItem(firstRow('Next up')),
      firstRow('Next up'),
    );
    ok(!item.tooltip.isTrusted && !item.tooltip.supportHtml && !item.tooltip.supportThemeIcons);
    doesNotMatch(item.tooltip.value, /\]\(command|[^\\]_y/);
    match(item.accessibilityInformation.label, /planned for today$/);
  },

  async 'Things works without a vault, and warns when it is down'() {
    const things = await startThings(join(newFolder(), 'main.sqlite'));
    try {
      await things.add('From Things', { start: 0 });
      await setting('things.database', things.database);
      await command('connectThings');
      deepEqual(listLabels('Inbox'), ['From Things']);
      await setting('things.database', `${things.database}.gone`);
      await eventually(() => equal(parts().statusBar.text, '$(warning) Things failed'));
    } finally {
      await things.stop();
    }
  },

  async 'drift shows on its field in an open project note, and goes as it is mended'() {
    const vault = await chooseVault({
      'Projects/Shed.md': '---\nstatus: active\nnext-action: Paint\n---\n- [x] Paint\n',
    });
    const editor = await vault.show('Projects/Shed.md');
    const warnings = () =>
      vscode.languages
        .getDiagnostics(editor.document.uri)
        .map(({ code, range }) => [code, range.start.line]);
    await eventually(() => deepEqual(warnings(), [['already-done', 2]]));
    await editor.edit((edit) => edit.insert(new vscode.Position(2, 18), ' door'));
    await eventually(() => deepEqual(warnings(), []));
  },

  async "the demo's MCP server inherits no source and no Redis"() {
    await command('openDemo');
    const { session, mcp } = parts();
    const { args, env } = await mcp.resolveMcpServerDefinition(
      mcp.provideMcpServerDefinitions()[0],
    );
    const inherited = {
      ...process.env,
      FRESHLIST_THINGS: '1',
      FRESHLIST_GITHUB: '1',
      FRESHLIST_CALENDARS: 'missing.ics',
      FRESHLIST_REDIS_URL: 'none',
    };
    const options = { env: { ...inherited, ...env }, encoding: 'utf8' };
    const { sources } = JSON.parse(
      execFileSync(process.execPath, [args[0], 'list', '--json', ...args.slice(2)], options),
    );
    deepEqual(
      sources.map(({ name, problems }) => [name, problems]),
      [
        ['vault', []],
        ['calendar', []],
      ],
    );
    ok(!JSON.stringify(mcp.provideMcpServerDefinitions()).includes('.ics'));
    equal(env.FRESHLIST_STATE_DIR, session.connections.stateFolder);
    ok(env.FRESHLIST_STATE_DIR !== process.env.FRESHLIST_STATE_DIR);
    await command('leaveDemo');
  },

  async 'the MCP server that it offers runs, on the same vault'() {
    await chooseVault({ [TODAY]: '- [ ] For agents\n' });
    const { mcp } = parts();
    const {
      command: program,
      args,
      env,
    } = await mcp.resolveMcpServerDefinition(mcp.provideMcpServerDefinitions()[0]);
    const input = [
      {
        id: 1,
        method: 'initialize',
        params: {
          protocolVersion: '2025-06-18',
          capabilities: {},
          clientInfo: { name: 'suite', version: '1' },
        },
      },
      { id: 2, method: 'tools/call', params: { name: 'get_today', arguments: {} } },
    ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    match(
      execFileSync(program, args, {
        env: { ...process.env, ...env },
        input: input.join(''),
        encoding: 'utf8',
      }),
      /For agents/,
    );
  },

  async 'the demo vault changes no setting'() {
    await command('openDemo');
    deepEqual(listLabels('Today'), ['Due today', 'Overdue', 'Also today']);
    equal(vscode.workspace.getConfiguration('freshlist').get('vault'), '');
  },
};
