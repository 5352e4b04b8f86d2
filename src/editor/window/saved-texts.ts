import * as vscode from 'vscode';
import { textDigest } from '../../disk/buffers';
import { isNote } from '../../disk/paths';

interface Digests {
  /** The last two texts are kept, since VS Code still calls a document clean at its first keystroke. */
  clean: string[];
  /** This text was last sent to the disk, which gets it before the save is reported. */
  saving?: string;
}

/** Remembers what each open note held when it last matched the disk, which VS Code does not tell. */
export class SavedTexts {
  private readonly known = new WeakMap<vscode.TextDocument, Digests>();

  constructor({ subscriptions }: vscode.ExtensionContext) {
    subscriptions.push(
      vscode.workspace.onDidOpenTextDocument((document) => this.observe(document)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.observe(document)),
      vscode.workspace.onWillSaveTextDocument(({ document }) => {
        const digests = this.known.get(document);
        if (digests) digests.saving = textDigest(document.getText());
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        // Typing can go on during a save, so the disk may hold the text from when the save began,
        // or the present text.
        const saving = this.known.get(document)?.saving;
        this.known.delete(document);
        if (saving) this.known.set(document, { clean: [saving] });
        this.observe(document);
      }),
    );
    for (const document of vscode.workspace.textDocuments) this.observe(document);
  }

  /** Returns no digest for a document that has not been seen clean. */
  listDigests(document: vscode.TextDocument): string[] {
    const { clean = [], saving } = this.known.get(document) ?? {};
    return saving ? [...clean, saving] : clean;
  }

  private observe(document: vscode.TextDocument): void {
    if (document.uri.scheme !== 'file' || !isNote(document.fileName)) return;
    if (document.isDirty) {
      // A document that is dirty with no edit was restored from a backup, and only looked clean.
      if (document.version === 1) this.known.delete(document);
      return;
    }
    const digest = textDigest(document.getText());
    const { clean = [], saving } = this.known.get(document) ?? {};
    const earlier = clean.filter((each) => each !== digest).slice(-1);
    this.known.set(document, { clean: [...earlier, digest], saving });
  }
}
