// This file has the commands that set up agents which run outside the editor.
import * as vscode from 'vscode';
import { chooseSetUp } from '../agents/set-up/choose';
import type { SetUpChange } from '../agents/set-up/outcome';
import { listSetUps } from '../agents/set-up/store';
import { describeClients, describeSources } from '../agents/set-up/words';
import { Refusal } from '../core/refusal';
import { findScript } from './agents';
import type { Commands } from './commands/register';
import { withoutIcons, withoutLinks } from './window/escape';
import { reportFailure } from './window/feedback';
import type { Session } from './window/session';
import { listWorkspaceFolders } from './window/settings';

/** Null stands for every folder. */
type Folders = (string | null)[];

const EVERYWHERE = 'Use in Every Folder';
const REMOVE = 'Remove';

export const AGENT_COMMANDS: Commands = {
  async setUpAgents({ session }) {
    refuseDemo(session);
    const folders = listWorkspaceFolders().map(({ uri }) => uri.fsPath);
    // A window with no folder sets up its vault's own.
    const here = folders.length > 0 ? folders : (session.connections?.vaults.slice(0, 1) ?? []);
    if (here.length === 0)
      throw new Refusal('misconfigured', 'Open the folder that your agents work in first.');
    const install = (where: Folders): Promise<SetUpChange> =>
      session.engine.installAgents(findScript(session), where);
    const change = await install(here);
    void session.refresh('hint');
    // The command is over, whether or not the user ever closes its message.
    void showChange(session, change, EVERYWHERE, REMOVE)
      .then(async (choice) => {
        if (choice === EVERYWHERE) void showChange(session, await install([null]));
        if (choice === REMOVE) await removeSetUps(session, here);
      })
      .then(undefined, (error: unknown) => reportFailure(session, 'Set Up Agents', error));
  },

  async removeAgents({ session }) {
    refuseDemo(session);
    const setUps = session.connections ? listSetUps(session.connections.stateFolder) : [];
    const here = listWorkspaceFolders()[0]?.uri.fsPath;
    // With no set-up there may still be a hook from release 0.2.0.
    if (setUps.length === 0) return removeSetUps(session, [here ?? null]);
    // This window's own comes first, so that Enter removes no other folder's.
    const own = here && chooseSetUp(setUps, here);
    const ordered = own ? [...new Set([own, ...setUps])] : setUps;
    const choice = await vscode.window.showQuickPick(
      ordered.map(({ folder, vaults, sources, clients }) => ({
        label: withoutIcons(folder ?? 'Every folder that has no set-up of its own'),
        detail: withoutIcons(
          `For ${describeClients(Object.keys(clients))}, to read ${describeSources(vaults, Object.keys(sources))}`,
        ),
        folder,
      })),
      { title: 'Remove Agent Set-Up', placeHolder: 'Where should agents stop using Freshlist?' },
    );
    if (choice) await removeSetUps(session, [choice.folder]);
  },
};

function refuseDemo({ demo }: Session): void {
  if (demo)
    throw new Refusal(
      'unsupported',
      'This is the demo vault. Leave it first, since agents get your own.',
    );
}

async function removeSetUps(session: Session, folders: Folders): Promise<void> {
  void showChange(session, await session.engine.uninstallAgents(folders));
}

/** The files go to the log, since their paths would bury what is left to do. */
function showChange(
  { log }: Session,
  { message, notices, files }: SetUpChange,
  ...buttons: string[]
): Thenable<string | undefined> {
  for (const file of files) log.info(`Changed ${file}`);
  const text = [`${message}.`, ...notices].join(' ');
  // A message with no button is cut to one line, and the first button is the one that people press without reading.
  return vscode.window.showInformationMessage(withoutLinks(text), 'OK', ...buttons);
}
