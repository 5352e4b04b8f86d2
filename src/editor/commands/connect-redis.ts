import * as vscode from 'vscode';
import { withoutLinks } from '../window/escape';
import type { Session } from '../window/session';

/**
 * Asks for an address until one answers. A verdict against it shows under the box, which keeps the
 * text. The answer is empty for no Redis, and undefined if the user backs out.
 */
export function askForRedis(session: Session): Promise<string | undefined> {
  const box = Object.assign(vscode.window.createInputBox(), {
    title: 'Connect Redis',
    prompt:
      'For claims that are shared between machines. Leave it empty to keep claims on this one.',
    placeholder: 'redis://:PASSWORD@HOST:6379',
    password: true,
    ignoreFocusOut: true,
  });
  return new Promise<string | undefined>((resolve) => {
    box.onDidHide(() => resolve(undefined));
    box.onDidChangeValue(() => Object.assign(box, { busy: false, validationMessage: undefined }));
    box.onDidAccept(async () => {
      const typed = box.value;
      const address = typed.trim();
      Object.assign(box, { busy: true, validationMessage: undefined });
      const verdict = address && (await session.findRedisFault(address));
      // The answer is about an address that the user has since typed over.
      if (box.value !== typed) return;
      if (verdict) Object.assign(box, { busy: false, validationMessage: withoutLinks(verdict) });
      else resolve(address);
    });
    box.show();
  }).finally(() => box.dispose());
}
