// This file connects a source that reads a list of files and feeds. The list is kept in secret
// storage, and no address in it is ever shown again.
import * as vscode from 'vscode';
import { joinAddresses, splitAddresses } from '../../sources/contract/addresses';
import { findAddressSetting, type SourceRow } from '../../sources/contract/row';
import { withoutIcons, withoutLinks } from '../window/escape';
import { tell } from '../window/feedback';
import { focusSidebar, type Session } from '../window/session';
import { readSecret, storeSecret } from '../window/settings';
import { askUntilSound } from './ask-until-sound';

const EMAIL = 'email';

interface Choice extends vscode.QuickPickItem {
  run?(): Promise<void>;
}

const findKey = (row: SourceRow): string => findAddressSetting(row)?.key ?? '';
const nameSecret = (row: SourceRow, key = findKey(row)): string => `${row.name}.${key}`;

/** With nothing connected, this asks for an address at once. Otherwise it first lists what there is. */
export async function connectAddresses(session: Session, row: SourceRow): Promise<void> {
  await session.connect();
  const connected = session.demo ? [] : listAddresses(session, row);
  if (connected.length === 0) return addAddress(session, row);
  const report = session.snapshot && (await session.engine.report());
  const details = report?.sources.find(({ name }) => name === row.name)?.details;
  const choice = await vscode.window.showQuickPick<Choice>(
    [
      { label: `$(add) Add a ${row.title}`, run: () => addAddress(session, row) },
      {
        label: '$(mail) Set Your Email Address',
        description: withoutIcons(session.connections?.sources[row.name]?.[EMAIL] ?? ''),
        run: () => askForEmail(session, row).then(() => session.refresh('hint')),
      },
      { label: 'Connected', kind: vscode.QuickPickItemKind.Separator },
      ...connected.map(({ address, name }) => ({
        label: `$(trash) Remove ${withoutIcons(name)}`,
        description: withoutIcons(details?.[name] ?? ''),
        run: () => confirmRemoval(session, row, address, name),
      })),
    ],
    { title: `Connect ${row.title}`, placeHolder: 'Add one, or remove one' },
  );
  await choice?.run?.();
}

/** Lists what the window reads of this source, each with a name that is safe to show. */
export function listAddresses(
  { connections }: Session,
  row: SourceRow,
): { address: string; name: string }[] {
  const addresses = splitAddresses(connections?.sources[row.name]?.[findKey(row)]);
  const names = row.nameAddresses?.(addresses);
  return addresses.map((address, index) => ({ address, name: names?.[index] ?? row.title }));
}

export async function removeAddress(
  { context }: Session,
  row: SourceRow,
  address: string,
): Promise<void> {
  const stored = splitAddresses(await readSecret(context, nameSecret(row)));
  const others = stored.filter((each) => each !== address);
  await storeSecret(context, nameSecret(row), joinAddresses(...others));
}

async function addAddress(session: Session, row: SourceRow): Promise<void> {
  const { context } = session;
  const typed = await askUntilSound(
    {
      title: `Connect ${row.title}`,
      prompt: "A feed's secret address, or the path of an .ics file. It is kept in secret storage.",
      placeholder: 'https://…, webcal://… or ~/work.ics',
    },
    async (text) =>
      text
        ? session.findFault((engine) =>
            engine.findSourceFault(row.name, { [findKey(row)]: joinAddresses(text) }),
          )
        : 'Paste an address, or press Escape.',
  );
  if (typed === undefined) return;
  const stored = await readSecret(context, nameSecret(row));
  if (!(await readSecret(context, nameSecret(row, EMAIL)))) await askForEmail(session, row);
  await storeSecret(context, nameSecret(row), joinAddresses(stored, typed));
  // The demo reads no source but its own.
  session.demo = undefined;
  await focusSidebar();
  await session.refresh('hint');
  const added = listAddresses(session, row).find(({ address }) => address === joinAddresses(typed));
  tell(`${added?.name ?? row.title} is connected.`);
}

async function askForEmail({ context }: Session, row: SourceRow): Promise<void> {
  const email = await vscode.window.showInputBox({
    title: `Connect ${row.title}`,
    prompt:
      'Your email address, so that events you declined are left out. It may stay empty, or list several with commas.',
    value: await readSecret(context, nameSecret(row, EMAIL)),
    ignoreFocusOut: true,
    validateInput: (text) =>
      text.split(',').every((each) => /^(?:[^\s@/]+@[^\s@/]+)?$/.test(each.trim()))
        ? undefined
        : 'That is not an email address.',
  });
  if (email !== undefined) await storeSecret(context, nameSecret(row, EMAIL), email.trim());
}

/** Removing asks first, since the address cannot be shown, and so not typed again from memory. */
async function confirmRemoval(
  session: Session,
  row: SourceRow,
  address: string,
  name: string,
): Promise<void> {
  const detail = 'Agents that were set up with it keep it until you run Set Up Agents again.';
  const options = { modal: true, detail };
  if (!(await vscode.window.showWarningMessage(`Remove ${withoutLinks(name)}?`, options, 'Remove')))
    return;
  await removeAddress(session, row, address);
  await session.refresh('hint');
  if (listAddresses(session, row).some((each) => each.address === address))
    tell(`${name} is still read, because an environment variable names it.`);
}
