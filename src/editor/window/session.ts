import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { canAdd, hasSource, type Connections } from '../../app/connections';
import type { ReadReason } from '../../day/live-reads';
import { problemInWords } from '../../core/answers';
import { toLocalDay } from '../../core/clock';
import type { Day } from '../../core/day';
import { describeError, Refusal } from '../../core/refusal';
import { listInWords } from '../../core/words';
import { TASK_SOURCES } from '../../sources';
import { sendWith } from '../../sources/http/send';
import { lendBuffers, offerToSave } from './buffers';
import type { OpenVault, DaySnapshot, SnapshotMessage } from '../engine/protocol';
import { startThread, type EngineThread } from '../engine/thread';
import { withoutLinks } from './escape';
import { SavedTexts } from './saved-texts';
import { readConnections, setWindowVaults } from './settings';
import { tokenFor } from './sign-in';
import { TabFollower } from './tabs';
import { Vaults } from './vaults';
import { SharedRuns } from '../../core/shared-runs';

export const VIEW_ID = 'freshlist.today';

export const focusSidebar = (): Thenable<unknown> =>
  vscode.commands.executeCommand(`${VIEW_ID}.focus`);

export const runCommand = (id: string, argument?: unknown): Thenable<unknown> =>
  vscode.commands.executeCommand(`freshlist.${id}`, argument);

/** Sets a key that the manifest's menus and key bindings look at. */
export const setContext = (key: string, value: boolean): void =>
  void vscode.commands.executeCommand('setContext', `freshlist.${key}`, value);

const SLOW_READ_MS = 500;

/** The session holds the window's connections and their latest snapshot, which every part draws from. */
export class Session {
  readonly log = vscode.window.createOutputChannel('Freshlist', { log: true });
  readonly vaults: Vaults;
  connections: Connections | undefined;
  snapshot: DaySnapshot | undefined;
  /** `crash` says why the engine stopped or could not start, until a refresh starts it again. */
  crash: string | undefined;
  /** The demo vault stands in for the user's own until the window closes. `npm start` opens one. */
  demo = process.env.FRESHLIST_DEMO;

  private readonly changed = new vscode.EventEmitter<void>();
  private readonly connected = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidConnect = this.connected.event;
  private readonly runs = new SharedRuns();
  private readonly savedTexts: SavedTexts;
  private thread: EngineThread | undefined;
  private guessedBecause: string | undefined;

  constructor(readonly context: vscode.ExtensionContext) {
    this.vaults = new Vaults(context);
    this.savedTexts = new SavedTexts(context);
    this.keep({ dispose: () => this.stop() }, this.changed, this.connected, this.log);
  }

  /** Every part of the window lives as long as the extension, and hands over here what must end with it. */
  keep(...disposables: { dispose(): unknown }[]): void {
    this.context.subscriptions.push(...disposables);
  }

  /** A guess is a workspace folder that only looks like a vault. */
  get isGuess(): boolean {
    return this.guessedBecause !== undefined;
  }

  /** The engine starts on first use, so that a window with no source never loads it. */
  get engine(): EngineThread['engine'] {
    const { connections } = this;
    if (!connections || !hasSource(connections)) {
      const commands = ['Choose Vault', ...TASK_SOURCES.map(({ title }) => `Connect ${title}`)];
      throw new Refusal(
        'misconfigured',
        `Freshlist has nothing to read yet. Run ${listInWords(commands, 'or')}.`,
      );
    }
    return (this.thread ?? this.start(connections)).engine;
  }

  /** The engine tries an address, as it is the one that will use it. That may come before there is any source. */
  async findFault(
    ask: (engine: EngineThread['engine']) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    await this.connect();
    const thread = this.thread ?? (this.connections && this.start(this.connections));
    return thread && ask(thread.engine);
  }

  /** Returns the vault of the note in view, or else the first. What is added in the editor goes there. */
  async findVaultInView(): Promise<OpenVault | undefined> {
    const { vaults } = this;
    const files = vaults.listInView();
    if (vaults.list.length === 0) return undefined;
    // The names come with the first snapshot, and a name is how the engine is told which vault is meant.
    if (vaults.list.length > 1 && !this.snapshot) await this.readLocal();
    return vaults.find(files.map((uri) => vaults.locate(uri)).find(Boolean)?.vault);
  }

  /** Follows the settings and the workspace as they are now. */
  connect(): Promise<void> {
    return this.runs.run('settings', () => this.applySettings());
  }

  /** Runs a job that nobody waits for, one run at a time for each name, and logs its failure. */
  runInBackground(name: string, job: () => Promise<void>): void {
    this.runs.run(name, job).catch((error: unknown) => this.log.error(describeError(error)));
  }

  /** A refresh never rejects: a source's failure is part of the snapshot, and anything else is logged. */
  async refresh(reason: ReadReason, { reconnect = true } = {}): Promise<void> {
    try {
      if (reconnect) await this.connect();
      const { thread } = this;
      // Names that cannot be told apart are refused again, and so shown, by the engine that starts next.
      const isCurrent =
        this.vaults.list.length < 2 || (await thread?.engine.hasCurrentNames().catch(() => false));
      if (isCurrent === false && this.thread === thread) this.stop();
      if (this.connections && hasSource(this.connections))
        await this.withProgress(this.engine.refresh(reason));
    } catch (error) {
      this.log.error(describeError(error));
    }
  }

  /** Returns a snapshot in which the local sources were read after this call. */
  async readLocal(): Promise<DaySnapshot | undefined> {
    await this.withProgress(this.engine.refreshLocal());
    return this.snapshot;
  }

  /** Returns the day without a read if there has been one, since keys typed meanwhile would land in a note. */
  async today(): Promise<Day> {
    return toLocalDay(
      Date.now(),
      (this.snapshot ?? (await this.readLocal()))?.clock.timekeeping ?? {},
    );
  }

  /** Asks, once for a window, before a folder that was only guessed to be the vault is written to. */
  async confirmVault(): Promise<void> {
    const { guessedBecause } = this;
    const [vault] = this.vaults.list;
    if (!vault || !guessedBecause) return;
    const [confirm, change] = [{ title: 'Use This Folder' }, { title: 'Choose Vault' }];
    const choice = await vscode.window.showWarningMessage(
      `Is ${withoutLinks(basename(vault.root))} your vault?`,
      {
        modal: true,
        detail: `Freshlist guessed so, because ${withoutLinks(guessedBecause)}. It writes nothing there until you confirm.`,
      },
      confirm,
      change,
    );
    if (choice === change) void runCommand('chooseVault');
    if (choice !== confirm)
      throw new Refusal('misconfigured', 'The vault was not confirmed, so nothing was written.');
    await setWindowVaults(this.context, [vault.root]);
    await this.connect();
  }

  private async applySettings(): Promise<void> {
    const { connections, guessedBecause } = await readConnections(this.context, this.demo);
    const wasGuess = this.isGuess;
    this.guessedBecause = guessedBecause;
    const isSame = isDeepStrictEqual(connections, this.connections);
    if (isSame && this.isGuess === wasGuess) return;
    if (!isSame) {
      this.stop();
      this.connections = connections;
      this.vaults.open(connections.vaults);
    }
    setContext('hasVault', connections.vaults.length > 0);
    setContext('hasSource', hasSource(connections));
    setContext('canAdd', canAdd(connections));
    setContext('isReady', true);
    this.connected.fire();
    this.changed.fire();
  }

  private stop(): void {
    this.thread?.stop();
    this.thread = this.snapshot = this.crash = undefined;
  }

  private start(connections: Connections): EngineThread {
    const tabs = new TabFollower(this.vaults, this.log);
    const thread: EngineThread = startThread(
      this.context.asAbsolutePath(join('dist', 'worker.js')),
      connections,
      {
        ...lendBuffers(this.savedTexts),
        token: (source) => tokenFor(connections, source),
        send: sendWith((url, options) => fetch(url, options)),
        confirmVault: () => this.confirmVault(),
        offerToSave,
        followMoves: (moves) => tabs.follow(moves),
        show: (update) => {
          if (this.thread !== thread) return;
          this.show(update);
          void tabs.catchUp((since) => thread.engine.listMoves(since));
        },
      },
      (error) => {
        this.log.error(error);
        if (this.thread !== thread) return;
        this.thread = this.snapshot = undefined;
        this.crash =
          error.name === 'Refusal'
            ? error.message
            : `Freshlist stopped reading: ${error.message}. Refresh to start again.`;
        this.changed.fire();
      },
    );
    this.thread = thread;
    return thread;
  }

  private show({ lists = this.snapshot?.lists, ...update }: SnapshotMessage): void {
    if (!lists) return;
    if (lists !== this.snapshot?.lists) {
      const known = new Set(this.snapshot?.lists.problems.map(problemInWords));
      const news = lists.problems.map(problemInWords).filter((problem) => !known.has(problem));
      if (news.length > 0) this.log.warn(news.join('\n'));
    }
    this.snapshot = { ...update, lists };
    this.vaults.list = update.vaults;
    this.crash = undefined;
    this.changed.fire();
  }

  private async withProgress(read: Promise<void>): Promise<void> {
    const settled = read.catch(() => undefined);
    const timer = setTimeout(
      () => void vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () => settled),
      SLOW_READ_MS,
    );
    await settled;
    clearTimeout(timer);
    return read;
  }
}
