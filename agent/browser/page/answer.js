// Fills in a question the way a respondent would, so that the page's own handlers run.

const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

// until waits for test to give something, and gives undefined if it does not in time.
async function until(test, ms) {
  for (const deadline = performance.now() + ms; ; await pause(4)) {
    const result = test();
    if (result || performance.now() > deadline) return result || undefined;
  }
}

function press(element) {
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup']) {
    element.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, view: window }));
  }
  element.click();
}

function setText(control, text) {
  if (control.maxLength >= 0) text = text.slice(0, control.maxLength); // which limits typing, but not script
  if (control.value === text) return;
  control.focus();
  // The prototype's setter gets past a framework that watches the element's own.
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(control), 'value').set.call(control, text);
  for (const type of ['input', 'keyup', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  for (const type of ['blur', 'focusout']) control.dispatchEvent(new FocusEvent(type, { bubbles: type === 'focusout' }));
  control.blur();
}

async function setTick(control, on) {
  if (control.checked === on) return;
  if (!on && control.type === 'radio') {
    control.checked = false; // no click clears one
    return;
  }
  press(visible(control) ? control : [...control.labels].find(visible) ?? control);
  await null; // a framework draws again once this script yields
}

// withList opens a stand-in for a select and passes its entries to use.
async function withList(combobox, use) {
  const entries = () => all('.sv-popup [role=option]', combobox.parentElement).filter(visible);
  press(combobox);
  await until(() => entries().length > 0, 5000);
  use(entries());
  if (!await until(() => entries().length === 0, 0)) {
    await pause(0);
    entries()[0]?.closest('.sv-popup').click();
    await until(() => entries().length === 0, 2000);
  }
}

const listed = new WeakMap();

// readLists adds the choices of widgets that show them only when opened.
async function readLists(q) {
  for (const { control } of q.fields.filter(f => f.control.matches(COMBOBOX))) {
    if (!listed.has(control)) await withList(control, entries => listed.set(control, entries.map(wording)));
    listed.get(control).forEach(text => q.choices.add(text, text));
  }
}

async function setChoice(f, label) {
  if (f.choices) {
    const blank = [...f.control.options].find(o => !f.choices.some(choice => choice.element === o));
    setText(f.control, (f.choices.find(choice => choice.option.label === label)?.element ?? blank)?.value ?? f.control.value);
  } else if (label) {
    await withList(f.control, entries => press(entries.find(entry => wording(entry) === label)));
  }
}

// setRanks moves each ranked item up to its place with the arrow key.
async function setRanks(q, marks) {
  const place = text => all(RANKED, q.container).findIndex(e => wording(e.querySelector('.sv-ranking-item__text')) === text);
  const key = async (at, keyCode, name) => {
    all(RANKED, q.container)[at].dispatchEvent(new KeyboardEvent('keydown', { key: name, keyCode, bubbles: true }));
    await pause(20);
  };
  if (marks.length > 0 && q.fields.length > 1) {
    // Until an item has been moved, the order shown is no answer.
    await key(1, 38, 'ArrowUp');
  }
  for (const mark of marks.toSorted((a, b) => a.choice - b.choice)) {
    for (let moves = q.fields.length; moves > 0 && place(mark.row) >= mark.choice; moves--) await key(place(mark.row), 38, 'ArrowUp');
  }
}

function findQuestion(label) {
  const q = read().questions.find(q => q.label === label);
  if (!q) throw new Error(`the page has no question ${label}`);
  return q;
}

function checkMarks(q, marks) {
  const labels = [q.rows, q.cols, q.choices, q.noAnswers].flatMap(axis => axis.options.map(option => option.label));
  const stray = marks.flatMap(mark => [mark.row, mark.col, mark.choice]).find(label => label && !labels.includes(label));
  if (stray) throw new Error(`${q.label} does not show the option "${stray}"`);
  if (marks.length > 0 && q.fields.length + q.optOuts.length === 0) throw new Error(`${q.label} is a widget with no ordinary controls`);
}

// answer reports whether the page holds the answer. It may not: a tick can clear
// others, and a box can turn some text away.
async function answer(label, marks) {
  const q = findQuestion(label);
  await readLists(q);
  checkMarks(q, marks);
  const marksOf = f => marks.filter(mark => f.col ? mark.row === f.row.label && mark.col === f.col.label : (mark.row || mark.col) === f.row?.label);
  if (q.fields[0]?.control.matches(RANKED)) return setRanks(q, marks).then(() => true);
  // What is to go is cleared first, since a tick may disable the others.
  for (const f of [...q.optOuts, ...q.fields].toSorted((a, b) => marksOf(a).length - marksOf(b).length)) {
    const [mark] = marksOf(f);
    if (isTick(f.control)) await setTick(f.control, !!mark);
    else if (isSelect(f.control)) await setChoice(f, mark?.choice);
    else setText(f.control, mark?.text ?? '');
  }
  await fillBoxes(q, marks);
  return [...q.optOuts, ...q.fields].every(f => !f.control.isConnected || holds(f, marksOf(f)[0]));
}

function holds({ control, choices }, mark) {
  if (!mark) return true;
  if (isTick(control)) return control.checked;
  if (choices) return choices.some(choice => choice.element.selected && choice.option.label === mark.choice);
  return isSelect(control) || control.value === (mark.text ?? '');
}

async function fillBoxes(q, marks) {
  const entries = q.fields.some(f => !isTick(f.control) && !isSelect(f.control));
  const wordsFor = option => {
    const own = marks.filter(mark => mark.text && [mark.row, mark.col, mark.choice].includes(option.label));
    // Where marks hold entries, the box's words come last, in a mark of their own.
    return (entries && own.length < 2 ? undefined : own.at(-1)?.text) ?? '';
  };
  if (q.boxes.length === 0 && q.rows.options.some(option => option.open && wordsFor(option))) {
    q = await until(() => [findQuestion(q.label)].find(fresh => fresh.boxes.length > 0), 2000) ?? q;
  }
  for (const box of q.boxes) setText(box.control, wordsFor(box.option));
}
