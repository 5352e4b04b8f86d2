import { join } from 'node:path';

/** Only ends a wait that would never end. It is well inside a test's limit, so the step is named. */
export const PATIENCE_MS = 45_000;

/** Finds and works the parts of one window. Each step waits to see the state that it needs. */
export function createDriver(page) {
  page.setDefaultTimeout(PATIENCE_MS);
  const sidebar = page.locator('.sidebar');
  const quickInput = page.locator('.quick-input-widget:visible');
  const input = quickInput.locator('input[type=text]:focus');
  const editor = page.locator('.editor-instance .view-lines');

  const row = (name) => sidebar.getByRole('treeitem', { name });
  const labels = () => sidebar.getByRole('treeitem').locator('.label-name').allTextContents();
  /** A task's row in its own group, which is below its row in Next up. */
  const task = (title) =>
    sidebar
      .getByRole('treeitem')
      .filter({ has: page.locator('.label-name').getByText(title, { exact: true }) })
      .last();
  const focusedRow = () =>
    sidebar.locator('.monaco-list-row.focused .label-name').allTextContents();
  const offer = (text) => quickInput.locator('.monaco-list-row', { hasText: text });
  const question = (title) => quickInput.locator('.quick-input-title', { hasText: title });
  const activeOffer = (text) => offer(text).and(page.locator('.focused'));
  /** A pointer that rests on a row opens a tooltip over the next one. */
  const moveAway = () => page.mouse.move(700, 500);

  /**
   * VS Code notices a blur in a timer, and Chromium handles keys before timers. Until that timer
   * has run, an arrow key still goes to the palette that has just closed. This one runs after it.
   */
  const focusNoticed = () => page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));

  const palette = input.and(page.getByPlaceholder('Type the name of a command'));

  /**
   * The palette hands the keyboard back to a page by a message. On a busy machine that arrives after the
   * command's own picker has opened, and closes it. So the palette is never opened from a page.
   */
  async function offerCommand(title) {
    await page.evaluate(() => {
      if (document.activeElement?.matches('iframe'))
        document.querySelector('.part.statusbar').focus();
    });
    const timeout = PATIENCE_MS / 3;
    // A tree that is redrawn just as it loses the keyboard takes it back, which closes the palette too.
    for (let triesLeft = 2; ; triesLeft--) {
      await page.keyboard.press('F1');
      try {
        await palette.fill(`>${title}`, { timeout });
        return await activeOffer(title).waitFor({ timeout });
      } catch (error) {
        if (triesLeft === 0) throw error;
      }
    }
  }

  async function command(title) {
    await offerCommand(title);
    await page.keyboard.press('Enter');
    await palette.waitFor({ state: 'hidden' });
    await focusNoticed();
  }

  /** VS Code's own reload waits until the open editors are stored. The browser's does not. */
  async function reload() {
    await offerCommand('Developer: Reload Window');
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  }

  async function focusEditor() {
    await editor.click();
    await page.locator('.editor-instance .monaco-editor.focused').waitFor();
    await focusNoticed();
  }

  /**
   * A headless page never gains or loses focus by itself, so each change is played to it. A key or
   * a click while it is unfocused makes VS Code miss the return.
   */
  async function setFocus(isFocused) {
    await page.evaluate((value) => {
      document.hasFocus = () => value;
      window.dispatchEvent(new Event(value ? 'focus' : 'blur'));
    }, isFocused);
    await focusNoticed();
  }

  return {
    page,
    sidebar,
    quickInput,
    editor,
    statusBar: page.locator('.statusbar-item[id$="freshness"]'),
    nowItem: page.locator('.statusbar-item[id$="freshlist.now"]'),
    /** The document inside the review or report tab. */
    webview: page.frameLocator('iframe.webview.ready').last().frameLocator('#active-frame'),
    row,
    task,
    labels,
    focusedRow,
    offer,
    question,
    /** The text in the input box or quick pick. */
    typed: () => input.inputValue(),
    toast: (text) => page.locator('.notification-toast', { hasText: text }),
    cursor: (text) => page.locator('#status\\.editor\\.selection', { hasText: text }),
    moveAway,
    command,
    reload,
    focusEditor,
    setFocus,

    async showSidebar() {
      const tab = page.locator('.activitybar li', {
        has: page.locator('a[aria-label^="Freshlist"]'),
      });
      if ((await tab.getAttribute('aria-expanded', { timeout: 2 * PATIENCE_MS })) !== 'true')
        await tab.click();
      await moveAway();
    },

    /** Types into the input box or quick pick with this title, and accepts. */
    async answer(title, text, offered) {
      await question(title).waitFor();
      await input.fill(text);
      if (offered) await activeOffer(offered).waitFor();
      await page.keyboard.press('Enter');
    },

    /** Enters these lines in the open picker before the extension can answer the first. */
    enterAtOnce: (...lines) =>
      input.evaluate((element, all) => {
        for (const line of all) {
          document.execCommand('insertText', false, line);
          element.dispatchEvent(
            new KeyboardEvent('keydown', {
              key: 'Enter',
              code: 'Enter',
              keyCode: 13,
              bubbles: true,
            }),
          );
        }
      }, lines),

    /** Opens a note in a tab of its own, with the keyboard in it. */
    async openNote(name) {
      await page.keyboard.press('ControlOrMeta+p');
      await input.fill(name);
      await activeOffer(name).waitFor();
      await page.keyboard.press('Enter');
      await page.locator('.tab.active', { hasText: name }).waitFor();
      await focusEditor();
    },

    async tick(title) {
      await task(title).getByRole('checkbox').click();
      await moveAway();
    },

    /** Drags with the mouse, from a row to a row or a point. */
    async drag(from, to) {
      await from.hover();
      await page.mouse.down();
      const { x, y, width = 0, height = 0 } = to.boundingBox ? await to.boundingBox() : to;
      await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
      // The list learns its target from the `dragover` that follows the arrival.
      await page.mouse.move(x + width / 2 + 1, y + height / 2);
      await page.mouse.up();
      await moveAway();
    },

    /** The labels of the rows that are nested under a row, as far as they are on the screen. */
    labelsUnder: (name) =>
      row(name).evaluate((heading) => {
        const labels = [];
        const at = (index) => heading.parentElement.querySelector(`[data-index="${index}"]`);
        for (
          let index = Number(heading.dataset.index) + 1;
          Number(at(index)?.ariaLevel) > Number(heading.ariaLevel);
          index++
        )
          labels.push(at(index).querySelector('.label-name').textContent);
        return labels;
      }),

    /** Saves a picture in the dark theme and one in the light, if `SCREENSHOTS` names a folder. */
    async photograph(name) {
      if (!process.env.SCREENSHOTS) return;
      await command('Notifications: Clear All Notifications');
      for (let taken = 0; taken < 2; taken++) {
        const isDark = await page.locator('.monaco-workbench.vs-dark').isVisible();
        const file = `${name}-${isDark ? 'dark' : 'light'}.png`;
        await page.screenshot({ path: join(process.env.SCREENSHOTS, file) });
        await command('Preferences: Toggle between Light/Dark Themes');
        await page.locator(`.monaco-workbench.${isDark ? 'vs' : 'vs-dark'}`).waitFor();
      }
    },

    /** Where a task's checkbox is on the screen now. */
    async locateBox(title) {
      const { x, y, width, height } = await task(title).getByRole('checkbox').boundingBox();
      return [x + width / 2, y + height / 2];
    },

    /** Presses a key in the tree, and waits for the focus to reach the row at this index. */
    async moveFocus(key, index) {
      await sidebar.locator('.monaco-list:focus').waitFor();
      await focusNoticed();
      await page.keyboard.press(key);
      await sidebar.locator(`.monaco-list-row.focused[data-index="${index}"]`).waitFor();
    },

    /**
     * Clicks a task that has text, and waits for the cursor to reach the end of its line. Freshlist
     * puts it there after the editor has opened, so a key that came earlier would land elsewhere.
     */
    async openTask(title, line) {
      await task(title).click();
      await moveAway();
      await this.cursor(new RegExp(`Ln ${line}, Col (?!1\\b)`)).waitFor();
    },

    /** Types at the end of the open note, key by key. */
    async typeAtEnd(text) {
      await focusEditor();
      await page.keyboard.press('ControlOrMeta+End');
      await page.keyboard.type(text);
    },

    async leaveAndReturn() {
      for (const isFocused of [true, false, true]) await setFocus(isFocused);
    },

    /**
     * Returns when no read is under way, so that a change on the disk stays unseen until the next.
     * Reads run in turn, and Go to Task fills its list from one of its own.
     */
    async finishReads() {
      await command('Freshlist: Go to Task');
      await question('Go to Task').waitFor();
      await input.and(page.getByPlaceholder(/./)).waitFor();
      await page.keyboard.press('Escape');
      await quickInput.waitFor({ state: 'hidden' });
      await focusNoticed();
    },
  };
}
