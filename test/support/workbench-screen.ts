const PARTS = {
  Dialog: '.monaco-dialog-box',
  'Quick input': '.quick-input-title, .quick-input-message, .quick-input-list .monaco-list-row',
  Notifications: '.notification-toast',
  Hover: '.monaco-hover',
  Menu: '.monaco-menu .action-item',
  Sidebar: '.sidebar .message, .sidebar .welcome-view, .sidebar .monaco-list-row',
  Tabs: '.tabs-container .tab',
  Editor: '.editor-instance .view-line',
  'Status bar': '.statusbar-item',
};

/** What a window shows, as text, since the log is all that comes back from CI. */
export const describeScreen = (page) =>
  page.evaluate((parts) => {
    const describe = (element) => {
      const indent = '  '.repeat(Number(element.ariaLevel ?? 1));
      const box = element.querySelector('[role=checkbox]');
      const tick = box ? `[${box.ariaChecked === 'true' ? 'x' : ' '}] ` : '';
      const marks = ['focused', 'selected', 'dirty'].filter((name) => element.matches(`.${name}`));
      const text = element.innerText.replace(/\s+/g, ' ').trim();
      return text && `${indent}${tick}${text}${marks.map((mark) => ` <${mark}>`).join('')}`;
    };
    const sections = Object.entries(parts).flatMap(([name, selector]) => {
      const lines = [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map(describe)
        .filter(Boolean);
      return lines.length > 0 ? [`${name}:`, ...lines] : [];
    });
    const { ariaLabel, className, value } = document.activeElement;
    const keyboard = `Keyboard in: ${ariaLabel ?? className}${value ? ` (${value})` : ''}`;
    return [...sections, keyboard].join('\n');
  }, PARTS);
