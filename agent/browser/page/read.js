// Reads the questions of a page from what it shows. It knows the markup of
// Decipher and SurveyJS, and takes anything else as an ordinary form.

const QUESTIONS = '.question[id^="question_"], .sd-question[data-name], .sv_q[data-name], .cf-question';
const GROUPS = 'fieldset, [role=radiogroup], [role=group]';
const CONTROLS = 'select, textarea, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image], [type=file])';
const TITLES = '.question-text, .sd-question__title .sv-string-viewer, .cf-question__text, legend, h1, h2, h3, h4, h5';
const HINTS = '.instruction-text, .sd-question__description, .cf-question__instruction';
const ERRORS = '.question-error, .sd-error, .cf-error-list, [role=alert], .error, .invalid-feedback';
const TEXTS = '.comment-text, .sd-html';
const ENDS = '.exit-message, .sd-completedpage';
// Widgets that stand in for a select.
const COMBOBOX = '.sd-dropdown:not(.sd-tagbox)';
const RANKED = '.sv-ranking-item';

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const visible = element => !!element && element.checkVisibility({ visibilityProperty: true });
const tidy = text => text.replace(/\s+/g, ' ').trim();
const isTick = control => control.type === 'radio' || control.type === 'checkbox';
const isSelect = control => control.matches(`select, ${COMBOBOX}, ${RANKED}`);

// wording is the visible text of an element, without that of controls inside it.
function wording(element) {
  if (!element) return '';
  if (!element.querySelector('select, textarea')) return tidy(element.innerText ?? element.textContent);
  const copy = element.cloneNode(true);
  all('select, textarea', copy).forEach(control => control.remove());
  return tidy(copy.textContent);
}

// A styled tick box hides its input and shows its label.
function usable(control) {
  if (control.disabled && !isTick(control)) return false;
  return visible(control) || isTick(control) && ([...control.labels].some(visible) || visible(control.closest('.element, td')));
}

function controlsIn(container) {
  const plain = all(CONTROLS, container).filter(control => !control.closest(`${COMBOBOX}, .sv-popup`));
  return [...plain, ...all(`${COMBOBOX}, ${RANKED}`, container)].filter(usable);
}

function labelText(control) {
  const named = (control.getAttribute('aria-labelledby') ?? '').split(' ').map(id => wording(document.getElementById(id)));
  return [...control.labels ?? []].map(wording).find(Boolean) || control.getAttribute('aria-label') || tidy(named.join(' ')) ||
    (isTick(control) ? tidy(control.nextSibling?.textContent ?? '') || control.value : control.placeholder ?? '');
}

// textBefore is the nearest wording above an element, for a form that has no legends.
function textBefore(element) {
  for (let node = element; node && node !== document.body; node = node.parentNode) {
    for (let before = node.previousSibling; before; before = before.previousSibling) {
      if (before.nodeType === Node.ELEMENT_NODE && (before.matches(CONTROLS) || before.querySelector(CONTROLS))) return '';
      const text = before.nodeType === Node.TEXT_NODE ? tidy(before.data) : before.checkVisibility?.() ? wording(before) : '';
      if (text) return text;
    }
  }
  return '';
}

// groups returns the page's questions as {container, controls, plain}.
function groups() {
  const known = all(QUESTIONS).filter(q => visible(q) && !q.querySelector(QUESTIONS) && !q.querySelector(TEXTS));
  if (known.length > 0) return known.map(container => ({ container, controls: controlsIn(container) }));
  const byKey = new Map();
  for (const control of controlsIn(document)) {
    const key = groupKey(control);
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key).push(control);
  }
  return [...byKey].map(([key, controls]) => ({ container: key instanceof Element ? key : commonParent(controls), controls, plain: true }));
}

// groupKey is shared by the controls of one question of an ordinary form.
function groupKey(control) {
  const table = control.closest('table');
  if (table && gridPlace(control)) return control.closest(GROUPS)?.contains(table) ? control.closest(GROUPS) : table;
  const group = control.closest(GROUPS);
  const ticks = group ? all('[type=radio], [type=checkbox]', group) : [];
  const oneQuestion = ticks.every(tick => tick.type === 'checkbox') || ticks.every(tick => tick.name === ticks[0].name);
  if (ticks.length > 0 && oneQuestion && (isTick(control) || ticks.some(tick => tick.parentNode.contains(control)))) return group;
  return isTick(control) && control.name ? 'name ' + control.name : control;
}

function commonParent(elements) {
  let parent = elements[0].parentElement;
  while (!elements.every(element => parent.contains(element))) parent = parent.parentElement;
  return parent;
}

// gridPlace returns the headings of a control's row and column, if it is in a grid.
function gridPlace(control) {
  const cell = control.closest('td'), row = cell?.parentElement;
  const headings = row && [...cell.closest('table').rows].find(r => r.cells.length > 1 && r.rowIndex < row.rowIndex && !r.querySelector('td :is(input, select, textarea)'));
  if (!headings || cell.cellIndex === 0) return null;
  // Headings may leave out the corner above the rows' own.
  const col = headings.cells[cell.cellIndex - Math.max(0, row.cells.length - headings.cells.length)];
  return col ? { row: row.cells[0], col } : null;
}

// axis collects options and makes their wording unique, to serve as labels.
function axis() {
  const byKey = new Map(), taken = new Set();
  return {
    options: [],
    add(key, text) {
      if (!byKey.has(key)) {
        let label = text || 'option';
        for (let n = 2; taken.has(label); n++) label = `${text} (${n})`;
        taken.add(label);
        byKey.set(key, this.options[this.options.push({ label, text, open: false }) - 1]);
      }
      return byKey.get(key);
    },
  };
}

// question works out a group's shape. Its fields pair each control with the options that it stands for.
function question({ container, controls, plain }, index) {
  const optOuts = controls.filter(control => control.matches('.no-answer'));
  const picks = controls.filter(control => !optOuts.includes(control) && (isTick(control) || isSelect(control)));
  const isBox = control => control.matches('.oe') || picks.length > 0 && !picks.includes(control) && !optOuts.includes(control);
  const main = controls.filter(control => !optOuts.includes(control) && !isBox(control));
  const q = { container, controls, rows: axis(), cols: axis(), choices: axis(), noAnswers: axis(), isBox };
  q.fields = main.map(control => field(q, control, main.length === 1));
  q.optOuts = optOuts.map(control => ({ control, row: q.noAnswers.add(control, labelText(control)) }));
  q.boxes = controls.filter(isBox).map(control => ({ control, option: owner(q, control) })).filter(box => box.option);
  q.boxes.forEach(box => { box.option.open = true; });
  q.label = container.id.match(/^question_(.+)/)?.[1] ?? container.dataset.name ?? (plain ? main[0]?.name : container.id);
  q.label ||= `question ${index + 1}`;
  const title = container.matches(CONTROLS) ? null : TITLES.split(', ').map(selector => container.querySelector(selector)).find(visible);
  const own = main.length === 1 && !isTick(main[0]) && labelText(main[0]);
  q.text = plain && !container.matches(GROUPS)
    ? own || wording(container.caption) || textBefore(container.matches('table') ? container : main[0].closest('label') ?? main[0])
    : wording(title) || container.getAttribute('aria-label') || labelText(container) || textBefore(container);
  return q;
}

function field(q, control, alone) {
  const place = gridPlace(control), f = { control };
  if (place) {
    [f.row, f.col] = [q.rows.add(place.row, wording(place.row)), q.cols.add(place.col, wording(place.col))];
  } else if (control.matches(RANKED)) {
    f.row = q.rows.add(control, wording(control.querySelector('.sv-ranking-item__text')));
    q.choices.add(q.rows.options.length, String(q.rows.options.length));
  } else if (isTick(control) || !alone || control.closest('.element')?.querySelector('label[for]')) {
    f.row = q.rows.add(control, labelText(control) || wording(control.closest('tr, .element')));
    f.row.open = control.value === 'other' && control.matches('.sd-item__control'); // its box comes with the pick
  }
  if (control.matches('select')) {
    f.choices = [...control.options].filter(o => !o.disabled && o.value !== '' && o.value !== '-1')
      .map(o => ({ element: o, option: q.choices.add(tidy(o.text), tidy(o.text)) }));
  }
  return f;
}

// owner is the option that a text box belongs to.
function owner(q, box) {
  const heading = box.closest('th, td:first-child');
  if (heading && q.cols.options.length > 0) {
    const f = q.fields.find(f => Object.values(gridPlace(f.control) ?? {}).includes(heading));
    return f && (gridPlace(f.control).row === heading ? f.row : f.col);
  }
  const beside = box.closest('.element, label, li, tr');
  const f = q.fields.find(f => beside?.contains(f.control)) ??
    q.fields.findLast(f => f.control.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);
  return f?.row ?? f?.choices?.at(-1)?.option;
}

function typeOf(q) {
  const control = q.fields[0]?.control;
  if (!control) return 'text'; // a widget: it takes an answer, but shows no options that can be read
  if (isTick(control)) return control.type === 'radio' ? 'single' : 'multi';
  if (control.matches(RANKED) || q.container.matches('.sq-ranksort')) return 'ranking';
  if (isSelect(control)) return 'dropdown';
  if (q.container.matches('.float') || control.type === 'number' && control.step.includes('.')) return 'decimal';
  return q.container.matches('.number') || control.type === 'number' || control.type === 'range' ? 'number' : 'text';
}

// refusals holds what the page said outside its markup: alerts and the browser's own messages.
const refusals = new Map();

function errorsOf(q) {
  const around = q.container.matches(CONTROLS) ? q.container.parentElement : q.container;
  const messages = all(ERRORS, around).filter(visible).map(wording).concat(q.controls.map(control => refusals.get(control)));
  const errors = [...new Set(messages.filter(Boolean))];
  const marked = q.container.matches('.hasError') || q.container.querySelector('.hasError') || q.controls.some(c => c.ariaInvalid === 'true');
  return errors.length === 0 && marked ? ['The answer is not accepted.'] : errors;
}

function item(q) {
  const [first, second] = q.fields;
  return {
    label: q.label, type: typeOf(q), text: q.text, hint: wording(all(HINTS, q.container).find(visible)), errors: errorsOf(q),
    rows: q.rows.options, cols: q.cols.options, choices: q.choices.options, noAnswers: q.noAnswers.options,
    perColumn: first?.control.type === 'radio' && !!second?.col && second.row === first.row && second.control.name !== first.control.name,
  };
}

function textItem(element) {
  const holder = element.closest('[id^="comment_"], [data-name]');
  return { label: holder?.dataset.name ?? holder?.id.slice('comment_'.length) ?? '', text: wording(element) };
}

// read returns the page as it is at this moment, and the questions behind its items.
function read() {
  const end = all(ENDS).find(visible);
  if (end) return { page: { items: [], end: end.dataset.end ?? 'ended', reason: wording(end) }, questions: [] };
  const questions = groups().map(question);
  const placed = [...questions.map(q => [q.controls[0] ?? q.container, item(q)]), ...all(TEXTS).filter(visible).map(e => [e, textItem(e)])];
  placed.sort(([a], [b]) => a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
  const items = placed.map(([, item]) => item);
  const asked = items.find(item => item.type);
  if (asked && !items.some(item => item.errors?.length)) {
    // A complaint about the page as a whole goes with its first question.
    asked.errors = [refusals.get(window), ...all('[role=alert], .survey-error').filter(visible).map(wording)].filter(Boolean);
  }
  return { page: { items }, questions };
}
