// Runs inside the review and report pages. The extension sends the body, already escaped.
const vscode = acquireVsCodeApi();
const main = document.querySelector('main');
const holdNotice = document.querySelector('.hold-notice');
const CONTROLS = 'a, button, input';
const ROW = 'li[data-key]';
const HOLD_MS = 5000;

/** The markup that is drawn, and the last that was sent. They differ only during a hold. */
let [shown, latest] = ['', ''];
/** Where the focus last was, in terms that outlast a redraw. */
let focus = vscode.getState()?.focus;
/** The item that each unanswered command came from, by its ticket. */
const running = new Map();
let tickets = 0;
let holdTimer;
/** The pointer is on a box or a button that it has not clicked yet. */
let isAiming = false;

const all = (root, selector) => [...root.querySelectorAll(selector)];
const remember = () => vscode.setState({ scroll: window.scrollY, focus });
const sectionKey = (element) => element.closest('section')?.dataset.key;
const rowKey = (element) => element.closest(ROW)?.dataset.key;
const findSection = (root, key) => all(root, 'section').find((each) => sectionKey(each) === key);
const identify = (item) => [sectionKey(item), rowKey(item), item.dataset.revision].join('\n');
const isRunning = (item) => [...running.values()].includes(item);

/**
 * Lets no row come, go or move until the user has paused. Otherwise the rows below a finished one
 * would move up, and the next click would reach a task that the user was not aiming at.
 */
function hold() {
  clearTimeout(holdTimer);
  holdTimer = setTimeout(() => {
    if (isAiming || running.size > 0) return hold();
    holdTimer = undefined;
    update();
  }, HOLD_MS);
}

function update() {
  if (latest !== shown && holdTimer === undefined) draw();
  else showInPlace();
  holdNotice.hidden = latest === shown;
}

/** Draws the latest markup. As far as the page can scroll, the row under the pointer stays there. */
function draw() {
  const scroll = shown === '' ? (vscode.getState()?.scroll ?? 0) : window.scrollY;
  const hovered = main.querySelector(`${ROW}:hover:not(.outdated)`);
  const top = hovered?.offsetTop;
  if (main.contains(document.activeElement)) focus = locate(document.activeElement);
  const anchor = hovered && locate(hovered);
  main.innerHTML = shown = latest;
  const shift = anchor ? (findRow(anchor)?.offsetTop ?? top) - top : 0;
  window.scrollTo(0, scroll + shift);
  restoreFocus();
}

/** Shows what can be shown without moving anything: the chart, counts, ticks and outdated items. */
function showInPlace() {
  const fresh = new DOMParser().parseFromString(latest, 'text/html');
  const current = new Set(all(fresh, '[data-revision]').map(identify));
  const boxes = new Map(all(fresh, 'input').map((box) => [rowKey(box), box]));
  const chart = fresh.querySelector('figure');
  if (chart) main.querySelector('figure')?.replaceWith(chart);
  for (const section of all(main, 'section[data-key]')) {
    const count = findSection(fresh, sectionKey(section))?.querySelector('.count').textContent;
    section.querySelector('.count').textContent = count;
    section.querySelector('.empty')?.classList.toggle('filled', count !== '0');
  }
  for (const item of all(main, '[data-revision]').filter((each) => !isRunning(each))) {
    item.classList.toggle('outdated', !current.has(identify(item)));
    const box = item.querySelector('input');
    if (!box) continue;
    // A ticked task is in another section by now, and unticking it must act on it as it is there.
    const moved = boxes.get(rowKey(box));
    box.checked = moved?.checked ?? box.defaultChecked;
    if (box.checked === box.defaultChecked) delete box.dataset.row;
    else box.dataset.row = moved.closest(ROW).dataset.row;
  }
}

function locate(element) {
  const [section, row] = [element.closest('section'), element.closest(ROW)];
  const staying = all(section ?? main, ROW).filter(
    (each) => each === row || !each.matches('.outdated'),
  );
  return {
    section: sectionKey(element),
    row: rowKey(element),
    rowIndex: staying.indexOf(row),
    command: element.dataset.command,
    index: all(row ?? section ?? main, CONTROLS).indexOf(element),
  };
}

/** If the row has gone, this gives the one that took its place, so that a list can be worked down. */
function findRow({ section: key, row, rowIndex }) {
  const section = row && findSection(main, key);
  const rows = section ? all(section, ROW) : [];
  return rows.find((each) => rowKey(each) === row) ?? rows[rowIndex] ?? rows.at(-1);
}

function focusIn(parent, { command, index }, options) {
  const controls = all(parent, CONTROLS);
  const same = [controls[index], ...controls].find(
    (each) => each && each.dataset.command === command,
  );
  (same ?? parent.querySelector('h2') ?? controls[0])?.focus(options);
}

/** A page that does not have the focus must not take it from the note that is being typed in. */
function restoreFocus() {
  if (!focus || !document.hasFocus() || main.contains(document.activeElement)) return;
  const parent = findRow(focus) ?? (focus.section && findSection(main, focus.section)) ?? main;
  focusIn(parent, focus, { preventScroll: true });
}

function run(control) {
  const item = control.closest('[data-revision]');
  const row = JSON.parse(control.closest('[data-row]').dataset.row);
  const { command = control.checked ? 'finish' : 'reopen', values } = control.dataset;
  // A button for a whole list leaves out the rows that have been dealt with meanwhile.
  const dealtWith = new Set(all(item.closest('section'), '.outdated').map(rowKey));
  row.tasks &&= row.tasks.filter(({ id }) => !dealtWith.has(id));
  item.classList.add('outdated');
  running.set(++tickets, item);
  hold();
  vscode.postMessage({
    ticket: tickets,
    command,
    subject: { row, values: values ? JSON.parse(values) : undefined },
  });
}

window.addEventListener('message', ({ data: { markup = latest, answers } }) => {
  if (running.delete(answers)) hold();
  latest = markup;
  update();
});
window.addEventListener('focus', restoreFocus);
window.addEventListener('scroll', remember);
window.addEventListener('blur', () => (isAiming = false));
main.addEventListener('pointerleave', () => (isAiming = false));

for (const type of ['pointermove', 'pointerdown', 'wheel'])
  main.addEventListener(
    type,
    ({ target }) => {
      isAiming = target.matches('button, input');
      if (target.closest('li, [data-row]')) hold();
    },
    { passive: true },
  );

main.addEventListener('focusin', ({ target }) => {
  focus = locate(target);
  remember();
});

main.addEventListener('keydown', (event) => {
  isAiming = false;
  if (holdTimer !== undefined) hold();
  if (event.repeat && event.key === 'Enter') event.preventDefault();
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const row = event.target.closest(ROW);
  if (!step || !row) return;
  const rows = all(main, ROW);
  event.preventDefault();
  focusIn(rows[rows.indexOf(row) + step] ?? row, locate(event.target));
});

main.addEventListener('click', (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  const { opens } = control.dataset;
  const isRepeat = event.detail > 1 || (!opens && isRunning(control.closest('[data-revision]')));
  isAiming = false;
  event.stopPropagation();
  if (opens || isRepeat) event.preventDefault();
  if (isRepeat) return;
  if (opens) vscode.postMessage({ opens: JSON.parse(opens) });
  else run(control);
});

vscode.postMessage('ready');
