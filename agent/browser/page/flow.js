// Presses buttons, waits for what comes of them, and gives Go its entry points.

const NEXT = '#btn_continue, #btn_finish, .sd-navigation__next-btn, .sd-navigation__complete-btn, .sd-navigation__start-btn, .cf-navigation-next';
const BUTTONS = 'button, [type=submit], [type=button], [role=button]';
const ONWARD_WORDS = /^\W*(next|continue|submit|finish|complete|done|start|begin|send|weiter|absenden|suivant|continuer|envoyer|siguiente|continuar|enviar)\b|^[>»→]+$/i;
const BACK_WORDS = /^\W*(back|prev|previous|zurück|retour|précédent|atrás|anterior)(\W|$)|^[<«←]+$/i;
const OTHER_WORDS = /^\W*(cancel|clear|reset|quit|exit|save|start again|start over|restart)\b/i;

let leaving = false; // the page has set off a navigation
let requests = 0; // its own, still under way

window.open = () => null;
window.alert = message => { refusals.set(window, String(message)); };
window.navigation?.addEventListener('navigate', event => { leaving ||= !event.destination.sameDocument && !event.downloadRequest; });
addEventListener('beforeunload', () => { leaving = true; });
addEventListener('invalid', event => refusals.set(event.target, event.target.validationMessage), true);
for (const type of ['click', 'submit']) {
  // What would open in a new window stays in this one, where the origin guard sees it.
  addEventListener(type, event => event.target.closest?.('[target=_blank]')?.removeAttribute('target'), true);
}
const [plainFetch, plainSend] = [window.fetch, XMLHttpRequest.prototype.send];
window.fetch = (...args) => {
  requests++;
  return plainFetch(...args).finally(() => requests--);
};
XMLHttpRequest.prototype.send = function (...args) {
  requests++;
  this.addEventListener('loadend', () => requests--);
  return plainSend.apply(this, args);
};

const caption = button => wording(button) || button.value || button.ariaLabel || '';

function nextButton() {
  const buttons = all(BUTTONS).filter(b => visible(b) && !OTHER_WORDS.test(caption(b)));
  return all(NEXT).find(visible) ?? buttons.find(b => ONWARD_WORDS.test(caption(b))) ??
    buttons.findLast(b => b.type === 'submit' && b.form && !BACK_WORDS.test(caption(b)));
}

const hasContent = page => page.end || page.items.length > 0;
const hasErrors = page => page.items.some(item => item.errors?.length > 0);

// signature changes when the page turns or complains.
function signature() {
  const { page } = read();
  return hasContent(page) ? JSON.stringify([page.end, page.items.map(item => [item.label, item.text, item.errors])]) : wording(document.body);
}

// quiet resolves true once the page has gone that long without a change or a request.
function quiet(ms) {
  const before = document.documentElement.innerHTML;
  return pause(ms).then(() => requests === 0 && document.readyState === 'complete' && document.documentElement.innerHTML === before);
}

// page reads the page once it has drawn itself. left says that it has tried to leave the survey.
async function page(left) {
  const status = location.protocol.startsWith('http') ? performance.getEntriesByType('navigation')[0]?.responseStatus || 200 : 0;
  let { page, questions } = read();
  // A page may draw itself after it has loaded. One that never shows a question is a text or an end.
  for (let waits = 0; !hasContent(page) && !left && !leaving && status > 0 && status < 400 && waits < 30; waits++) {
    const still = quiet(nextButton() ? 100 : 700).then(still => still ? 'still' : 'busy');
    const outcome = await Promise.race([still, until(() => hasContent(read().page), 800)]);
    ({ page, questions } = read());
    if (outcome === 'still' && wording(document.body)) break;
  }
  if (left) return page;
  if (!hasContent(page) && leaving) {
    leaving = false; // it is passing the respondent on, so there is nothing to read yet
    return pause(100).then(() => ({ again: true }));
  }
  if (!hasContent(page)) {
    const text = wording(document.body).slice(0, 4000);
    if (!text && status > 0 && status < 400) throw new Error('the page shows nothing');
    page = nextButton() && status < 400 ? { items: [{ label: '', text }] } : { items: [], end: 'ended', reason: text };
  }
  for (const q of questions) await readLists(q);
  return { ...page, status, login: all('[type=password]').some(visible) };
}

// outcome does something and waits up to ms for the page to answer. It reports whether the page navigates.
async function outcome(action, ms) {
  refusals.clear();
  const before = signature(), started = performance.now();
  leaving = false;
  action();
  // A complaint that was there before may be the answer again, if nothing else comes soon.
  const answered = () => leaving || requests === 0 && (signature() !== before || performance.now() - started > 500 && hasErrors(read().page));
  return { responded: await until(answered, ms), navigates: leaving };
}

async function next() {
  const target = await until(() => [nextButton()].find(b => b && !b.disabled), 2000);
  if (!target) throw new Error('the page has no Next button that can be pressed');
  const { responded, navigates } = await outcome(() => press(target), 20000);
  if (!responded) throw new Error('nothing happened when the Next button was pressed');
  return navigates;
}

let numbered = [];

function controls() {
  const pointed = e => getComputedStyle(e).cursor === 'pointer' && getComputedStyle(e.parentElement).cursor !== 'pointer';
  const interactive = `${CONTROLS}, ${BUTTONS}, a[href], [onclick], [role=option], [role=radio], [role=checkbox], [role=slider]`;
  numbered = all('body *').filter(e => e.matches(CONTROLS) ? usable(e) : visible(e) && !e.matches('label') && (e.matches(interactive) || pointed(e))).slice(0, 300);
  return numbered.map((e, ref) => ({
    ref,
    kind: e.role || (e.matches('input') ? e.type : e.localName),
    text: (e.matches(CONTROLS) ? labelText(e) : caption(e) || e.title || e.querySelector('img')?.alt || '').slice(0, 120),
    state: isTick(e) || e.ariaChecked ? (e.checked || e.ariaChecked === 'true' ? 'checked' : '') : e.matches(CONTROLS) ? e.value.slice(0, 120) : '',
  }));
}

async function work(ref, text) {
  if (!numbered[ref]?.isConnected) throw new Error(`the page has no control ${ref} now`);
  return (await outcome(() => text ? typeInto(numbered[ref], text) : press(numbered[ref]), 400)).navigates;
}

function typeInto(control, text) {
  if (!control.matches(CONTROLS)) throw new Error('that control takes no text');
  setText(control, [...control.options ?? []].find(option => tidy(option.text) === text)?.value ?? text);
}

Object.defineProperty(window, '__canvass', { value: Object.freeze({ page, answer, next, controls, work }) });
