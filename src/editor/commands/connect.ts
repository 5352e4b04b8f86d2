import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { connectedSources } from '../../app/connections';
import { writeDemoVault } from '../../app/demo';
import { clockAt } from '../../core/clock';
import { RedisUse } from '../../fleet/ledger/redis-use';
import type { ReadReason } from '../../day/live-reads';
import { SOURCES } from '../../sources';
import { findAddressSetting, type SourceRow } from '../../sources/contract/row';
import { withoutOutage } from '../../sources/words';
import { asLabel, withoutIcons, withoutLinks } from '../window/escape';
import { tell } from '../window/feedback';
import { focusSidebar, type Session } from '../window/session';
import { REDIS_SECRET, changeSetting, storeSecret } from '../window/settings';
import { tokenFor } from '../window/sign-in';
import { askUntilSound } from './ask-until-sound';
import { connectAddresses, listAddresses, removeAddress } from './connect-addresses';
import type { Commands } from './register';
import type { Call } from './subject';
import { chooseVaults, forgetVault, openConfiguration } from './vaults';

export const CONNECTION_COMMANDS: Commands = {
  async chooseVault({ session }) {
    if (await chooseVaults(session)) await show(session);
  },

  confirmVault: ({ session }) => session.confirmVault(),

  async disconnect({ session }) {
    const connected = disconnections(session);
    if (connected.length === 0) {
      tell('Nothing is connected, so there is nothing to disconnect.');
      return;
    }
    const choice = await vscode.window.showQuickPick(connected, {
      title: 'Disconnect a Source',
      placeHolder: 'Nothing in it is changed',
    });
    if (!choice) return;
    await choice.disconnect();
    await session.refresh('decision');
    if (disconnections(session).some(({ id }) => id === choice.id))
      tell(`${choice.label} is still read, because ${choice.staysBecause}.`);
  },

  async openDemo({ session }) {
    const { day } = clockAt(Date.now());
    const folder = join(session.context.globalStorageUri.fsPath, `Demo ${day}`);
    if (!existsSync(folder)) writeDemoVault(folder, day);
    session.demo = folder;
    await show(session);
  },

  async leaveDemo({ session }) {
    session.demo = undefined;
    await show(session);
  },

  ...Object.fromEntries(
    SOURCES.map((row) => {
      const connect = findAddressSetting(row) ? connectAddresses : connectSource;
      return [row.connectCommand, ({ session }: Call) => connect(session, row)];
    }),
  ),

  async connectRedis({ session }) {
    const address = await askUntilSound(
      {
        title: 'Connect Redis',
        prompt:
          'For claims that are shared between machines. Leave it empty to keep claims on this one.',
        placeholder: 'redis://:PASSWORD@HOST:6379',
      },
      async (typed) =>
        typed ? session.findFault((engine) => engine.findRedisFault(typed)) : undefined,
    );
    if (address === undefined) return;
    // The demo's claims are its own.
    session.demo = undefined;
    await setRedis(session, address);
    await show(session);
    tell(
      address
        ? `Redis is connected, at ${new URL(address).host}.`
        : session.connections?.redisUrl
          ? 'Redis is still used, because FRESHLIST_REDIS_URL names one.'
          : 'Claims are kept on this machine.',
    );
  },

  openConfiguration,

  openSettings: () => vscode.commands.executeCommand('workbench.action.openSettings', 'freshlist.'),
};

interface Disconnection extends vscode.QuickPickItem {
  /** The id is a vault's folder, a source's name, or one of its addresses. */
  id: string;
  disconnect(): Thenable<unknown>;
  staysBecause: string;
}

function disconnections(session: Session): Disconnection[] {
  const { connections, vaults } = session;
  const staysBecause = 'an environment variable turns it on';
  const leaveVault = async (folder: string): Promise<void> => {
    if (session.demo) session.demo = undefined;
    else await forgetVault(session, folder);
  };
  return [
    ...vaults.list.map(({ root, label }) => ({
      id: root,
      label: session.demo ? 'Demo vault' : asLabel(label ? `Vault ${label}` : 'Vault'),
      description: withoutIcons(root),
      disconnect: () => leaveVault(root),
      staysBecause: 'it is open in this window, or an environment variable names it',
    })),
    // The demo's other sources go when it is left.
    ...connectedSources(session.demo ? undefined : connections)
      .flatMap(({ row }) => listSourceParts(session, row))
      .map((part) => ({ ...part, staysBecause })),
    ...(connections?.redisUrl
      ? [{ id: 'redis', label: 'Redis', disconnect: () => setRedis(session, ''), staysBecause }]
      : []),
  ];
}

function listSourceParts(session: Session, row: SourceRow): Omit<Disconnection, 'staysBecause'>[] {
  const turnOff = (): Thenable<void> => changeSetting(`${row.name}.enabled`, undefined);
  if (!findAddressSetting(row)) return [{ id: row.name, label: row.title, disconnect: turnOff }];
  return listAddresses(session, row).map(({ address, name }) => ({
    id: address,
    label: asLabel(name),
    disconnect: () => removeAddress(session, row, address),
  }));
}

async function setRedis({ context, connections }: Session, url: string): Promise<void> {
  // The user means to return to local claims, which must not be taken for a lost address.
  if (!url && connections) new RedisUse(connections, connections.vaults).forget();
  await storeSecret(context, REDIS_SECRET, url);
}

async function show(session: Session, reason: ReadReason = 'decision'): Promise<void> {
  await focusSidebar();
  await session.refresh(reason);
}

async function connectSource(session: Session, { name, title }: SourceRow): Promise<void> {
  // The demo reads no source but its own notes.
  session.demo = undefined;
  await changeSetting(`${name}.enabled`, true);
  await session.connect();
  await tokenFor(session.connections, name, { mayPrompt: true }).catch(() => {
    session.log.info(`The ${title} sign-in was not completed.`);
  });
  await show(session, 'everything');
  const report = session.snapshot && (await session.engine.report());
  const status = report?.sources.map(withoutOutage).find((source) => source.name === name);
  if (status?.state === 'fresh') {
    const faults = status.problems.map(({ message }) => withoutLinks(message));
    const message = [`${title} is connected.`, ...faults].join(' ');
    if (faults.length > 0) void vscode.window.showWarningMessage(message);
    else tell(message);
    return;
  }
  const cause = withoutLinks(status?.problems[0]?.message ?? `${title} did not answer.`);
  void vscode.window
    .showWarningMessage(cause, `Turn ${title} Off`)
    .then((choice) => (choice ? changeSetting(`${name}.enabled`, undefined) : undefined));
}
