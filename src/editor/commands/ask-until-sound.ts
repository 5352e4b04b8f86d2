import * as vscode from 'vscode';
import { withoutLinks } from '../window/escape';

/**
 * Asks for a secret address until `findFault` finds none. A fault shows under the box, which keeps
 * the text. The answer is undefined if the user backs out.
 */
export function askUntilSound(
  words: Pick<vscode.InputBox, 'title' | 'prompt' | 'placeholder'>,
  findFault: (address: string) => Promise<string | undefined>,
): Promise<string | undefined> {
  const box = Object.assign(vscode.window.createInputBox(), {
    ...words,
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
      const verdict = await findFault(address);
      // The answer is about an address that the user has since typed over.
      if (box.value !== typed) return;
      if (verdict) Object.assign(box, { busy: false, validationMessage: withoutLinks(verdict) });
      else resolve(address);
    });
    box.show();
  }).finally(() => box.dispose());
}
