// Runs inside the review and report pages. The extension sends the body, already escaped.
const vscode = acquireVsCodeApi();
const main = document.querySelector('main');
let shown = '';

window.addEventListener('message', ({ data: markup }) => {
  if (typeof markup !== 'string' || markup === shown) return;
  const links = () => [...main.querySelectorAll('a')];
  const focused = links().indexOf(document.activeElement);
  if (shown === '') requestAnimationFrame(() => window.scrollTo(0, vscode.getState() ?? 0));
  main.innerHTML = shown = markup;
  links()[focused]?.focus({ preventScroll: true });
});

window.addEventListener('scroll', () => vscode.setState(window.scrollY));

main.addEventListener('click', (event) => {
  const opens = event.target.closest('a')?.dataset.opens;
  if (!opens) return;
  event.preventDefault();
  event.stopPropagation();
  vscode.postMessage(JSON.parse(opens));
});

vscode.postMessage('ready');
