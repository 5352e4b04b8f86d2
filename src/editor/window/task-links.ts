// A webview opens only web links and VS Code's own. A link into another app therefore leads
// to the extension host, which asks the task's source to show it.

import * as vscode from 'vscode';
import { name, publisher } from '../../../package.json';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { SOURCES, describeSource } from '../../sources';
import { reportFailure } from './feedback';
import type { Session } from './session';

/** Makes the address by which a webview opens a task that is in no note. */
export const linkOutside = ({ source, id, url = '' }: Task): string =>
  describeSource(source)?.show
    ? `${vscode.env.uriScheme}://${publisher}.${name}/show/${source}/${encodeURIComponent(id)}`
    : url;

export const registerTaskLinks = (session: Session): vscode.Disposable =>
  vscode.window.registerUriHandler({
    handleUri: (uri) => show(uri).catch((error: unknown) => reportFailure(session, 'open', error)),
  });

/** Any program can send such a link, so all that it may name is a source and an id of that source. */
async function show({ path }: vscode.Uri): Promise<void> {
  const [, source, id = ''] = /^\/show\/([^/]+)\/(.+)$/.exec(path) ?? [];
  const row = SOURCES.find((each) => each.name === source);
  if (!row?.show || !row.owns(id))
    throw new Refusal('not-found', 'That link leads to no task of Freshlist.');
  await row.show(id);
}
