// Draws the session and turns keys and clicks into saves. Everything from the
// file enters the page as a text node, never as markup.

import { Store, currents, history, proposals } from "./store.js";

const $ = id => document.getElementById(id);
const nameOf = item => item.metadata.name;
const findingOf = item => item.metadata.producer?.["canvass/finding"];
const display = value => (value == null ? "(none)" : typeof value === "string" ? value : JSON.stringify(value, null, 2));
const rowsAround = 150; // a long queue is drawn only near the selected item

function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(child => child || child === 0));
  return node;
}

const store = new Store(draw);
const drafts = new Map(); // half-typed text, by item and form
let selected = null; // an item's name
let form = null;
let historyShown = "";
let valuesShown = "";

const outcomes = {
  "accept-proposed": { sign: "✓", word: "Accepted", tone: "good" },
  "select-proposed": { sign: "✓", word: "Chosen", tone: "good" },
  "keep-current": { sign: "–", word: "Kept current", tone: "muted" },
  "reject-proposed": { sign: "✗", word: "Rejected", tone: "bad" },
  "could-not-confirm": { sign: "?", word: "Could not confirm", tone: "warn" },
};

function statusOf(item) {
  const decision = store.get("decisionsByItemName", item);
  if (decision) return outcomes[decision];
  if (item.spec.candidateSetStatus === "resolved") return { sign: "✓", word: "Resolved", tone: "good" };
  if (item.spec.candidateSetStatus === "escalated") return { sign: "!", word: "Escalated", tone: "warn", open: true };
  return { sign: "●", word: "Open", tone: "open", open: true };
}

function titleOf(item) {
  const finding = findingOf(item);
  if (!finding?.message) return String(item.spec.target ?? nameOf(item));
  return finding.label && !String(finding.message).startsWith(finding.label) ? `${finding.label}: ${finding.message}` : String(finding.message);
}

// visible applies the filters, but never hides the item that is being read.
function visible(keep = selected) {
  const words = $("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  const onlyOpen = $("only-open").checked;
  return store.items.filter(item => {
    if (nameOf(item) === keep) return true;
    if (onlyOpen && !statusOf(item).open) return false;
    if (words.length === 0) return true;
    const text = [nameOf(item), titleOf(item), statusOf(item).word, store.get("notesByItemName", item),
      ...item.spec.candidates.map(c => display(c?.value))].join(" ").toLowerCase();
    return words.every(word => text.includes(word));
  });
}

const current = () => store.items.find(item => nameOf(item) === selected);

function draw() {
  const { view, failure, refusal } = store;
  const failures = [failure && `Cannot show the session: ${failure}`, refusal, view?.readOnly && `Read only: ${view.readOnly}`];
  const notices = [
    ...failures.filter(Boolean).map(text => el("p", { className: "failure" }, text)),
    ...[view?.rewrite, view?.unverified].filter(Boolean).map(text => el("p", {}, text)),
  ];
  if (notices.map(p => p.textContent).join("") !== $("notices").textContent) $("notices").replaceChildren(...notices);
  $("panes").hidden = !view || failure !== "";
  $("saved").textContent = store.saving ? "Saving…" : failure || refusal ? "" : "All saved";
  if ($("panes").hidden) return;

  if (!current()) selected = store.items.map(nameOf).find(name => name === view.state.activeItemName) ?? store.items[0]?.metadata.name;
  const done = store.items.filter(item => !statusOf(item).open).length;
  Object.assign($("bar"), { max: store.items.length || 1, value: done });
  $("progress").textContent = `${done} of ${store.items.length} decided`;
  drawList();
  $("empty").hidden = store.items.length > 0;
  $("item").hidden = store.items.length === 0;
  if (current()) drawItem(current());
}

function drawList() {
  const items = visible();
  const at = items.findIndex(item => nameOf(item) === selected);
  const first = Math.max(0, (Math.floor(at / rowsAround) - 1) * rowsAround);
  const end = Math.min(items.length, first + 3 * rowsAround);
  const row = (item, className, ...content) => el("li", {},
    el("button", { className, tabIndex: -1, ariaCurrent: String(nameOf(item) === selected), onclick: () => select(item) }, ...content));
  const rows = items.slice(first, end).map(item => {
    const { sign, word, tone, open } = statusOf(item);
    return row(item, open ? "" : "done", el("span", { className: tone, title: word }, sign), titleOf(item));
  });
  if (first > 0) rows.unshift(row(items[first - 1], "done", `${first} earlier…`));
  if (end < items.length) rows.push(row(items[end], "done", `${items.length - end} more…`));
  $("list").replaceChildren(...rows);
}

function drawItem(item) {
  const finding = findingOf(item);
  const status = statusOf(item);
  const note = store.get("notesByItemName", item);
  $("target").textContent = titleOf(item);
  $("name").textContent = finding
    ? [finding.severity, item.spec.target, finding.from_model && "found by a model"].filter(Boolean).join(" · ") : nameOf(item);
  Object.assign($("status"), { textContent: status.word, className: status.tone });
  $("rationale").textContent = finding ? finding.example?.summary ?? "" : item.spec.rationale ?? "";
  $("quote").textContent = finding?.quote ? `Questionnaire: ${finding.quote}` : "";
  $("current-note").textContent = note ? `Note: ${note}` : "";

  const proposed = proposals(item).length;
  const possible = {
    accept: proposed === 1, keep: currents(item).length === 1, reject: proposed > 0, unconfirmed: proposed > 0,
    edit: proposed === 1 && item.spec.editable !== false, note: true, undo: true,
  };
  for (const [id, ok] of Object.entries(possible)) Object.assign($(id), { hidden: !ok, disabled: Boolean(store.view.readOnly) });
  $("undo").disabled ||= !store.get("decisionsByItemName", item) && !store.saving;
  drawValues(item);
  drawHistory(item);
}

function drawValues(item) {
  const decision = store.get("decisionsByItemName", item);
  const edit = store.get("editedValuesByItemName", item);
  const chosenID = store.get("selectedCandidateIdsByItemName", item);
  // Redrawing for another item's change would take the focus and any selected text.
  const key = JSON.stringify([store.view.queue, store.view.readOnly, selected, decision, edit === undefined, edit, chosenID]);
  if (key === valuesShown) return;
  valuesShown = key;

  const rivals = proposals(item);
  const base = currents(item)[0];
  const valueOf = c => (c.role === "proposed" && edit !== undefined ? edit : c.value);
  $("values").replaceChildren(...item.spec.candidates.filter(Boolean).map(c => {
    const isProposal = c.role === "proposed";
    const other = isProposal ? base : c === base && rivals.length === 1 ? rivals[0] : undefined;
    const text = display(valueOf(c));
    const comparable = other && valueOf(other) != null && valueOf(c) != null;
    const confidence = store.view.state.presentation?.scoreBlind ? undefined : c.extraction?.confidence ?? c.confidence;
    const number = rivals.length > 1 && isProposal ? rivals.indexOf(c) + 1 : 0;
    const chosen = c.id === chosenID || decision === (isProposal ? "accept-proposed" : c === base ? "keep-current" : "-");
    const use = number > 0 && el("button", {
      className: "primary", disabled: Boolean(store.view.readOnly),
      onclick: () => store.save(item, { decision: "select-proposed", candidate: c.id }),
    }, "Use this value");
    if (use && number < 10) use.dataset.key = number;
    return el("section", { className: chosen ? "chosen" : "" },
      el("h3", {}, String(c.role), isProposal && edit !== undefined && ", edited"),
      el("pre", {}, ...(comparable ? markWords(text, display(valueOf(other)), isProposal) : [text])),
      el("p", { className: "muted" },
        [c.source?.sourceRef, typeof confidence === "number" && `confidence ${Math.round(confidence * 100)}%`].filter(Boolean).join(" · ")),
      !findingOf(item) && c.locator?.excerpt && el("p", { className: "muted" }, `“${c.locator.excerpt}”`),
      use);
  }));
}

// markWords returns text with the words that other lacks marked, by their longest common subsequence.
function markWords(text, other, added) {
  const [a, b] = [text, other].map(s => s.match(/[\p{L}\p{M}\p{N}]+|[^]/gu) ?? []);
  let head = 0;
  let tail = 0;
  while (head < a.length && a[head] === b[head]) head++;
  while (head + tail < Math.min(a.length, b.length) && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const mine = a.slice(head, a.length - tail);
  const theirs = mine.length * (b.length - head - tail) > 4e6 ? [] : b.slice(head, b.length - tail);
  const common = Array.from({ length: mine.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = mine.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] = mine[i] === theirs[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const runs = [{ changed: false, text: a.slice(0, head).join("") }];
  for (let i = 0, j = 0; i < mine.length;) {
    const changed = mine[i] !== theirs[j];
    if (changed && j < theirs.length && common[i][j + 1] > common[i + 1][j]) {
      j++;
      continue;
    }
    if (runs.at(-1).changed !== changed) runs.push({ changed, text: "" });
    runs.at(-1).text += mine[i++];
    if (!changed) j++;
  }
  return [...runs.map(run => (run.changed ? el(added ? "ins" : "del", {}, run.text) : run.text)), a.slice(a.length - tail).join("")];
}

async function drawHistory(item) {
  const key = store.view.revision + nameOf(item);
  if (key === historyShown) return;
  historyShown = key;
  const { history: entries } = await history(nameOf(item)).catch(() => ({ history: [] })); // the next reload shows the failure
  if (key !== historyShown) return;
  const rows = entries.map(({ what, actor, time }) => el("li", {}, what, " ",
    el("span", { className: "muted" }, [actor, time && new Date(time).toLocaleString()].filter(Boolean).join(", "))));
  $("history").replaceChildren(...(rows.length > 0 ? rows : [el("li", { className: "muted" }, "Nothing yet.")]));
}

function select(item) {
  if (!item) return;
  closeForm(true);
  selected = nameOf(item);
  draw();
  $("list").querySelector('[aria-current="true"]').scrollIntoView({ block: "nearest" });
}

function step(by) {
  const items = visible();
  select(items[items.indexOf(current()) + by]);
}

function nextOpen() {
  const items = visible();
  const at = items.indexOf(current());
  select([...items.slice(at + 1), ...items.slice(0, at)].find(item => statusOf(item).open));
}

// openForm asks for text. Its change function turns that into a save, or throws what is wrong with it.
function openForm(label, value, change) {
  closeForm(true);
  form = { key: selected + "\n" + label, item: current(), change };
  $("label").textContent = label;
  $("text").value = drafts.get(form.key) ?? value;
  $("text").setCustomValidity("");
  $("form").hidden = false;
  $("text").focus();
}

function closeForm(keepText) {
  if (!form) return;
  if (keepText) drafts.set(form.key, $("text").value);
  else drafts.delete(form.key);
  form = null;
  $("text").blur();
  $("form").hidden = true;
}

async function submitForm(event) {
  event.preventDefault();
  const { key, item, change } = form;
  let result;
  try {
    result = change($("text").value);
  } catch (error) {
    $("text").setCustomValidity(error.message);
    $("text").reportValidity();
    return;
  }
  closeForm(true);
  if (await store.save(item, result)) drafts.delete(key);
}

function openEdit() {
  const item = current();
  const proposed = proposals(item)[0].value;
  const edit = store.get("editedValuesByItemName", item);
  const { type: declared, enumValues } = item.spec.valueDescriptor ?? {};
  const typeOf = value => (Array.isArray(value) ? "array" : value === null ? "string" : typeof value);
  const type = declared ?? typeOf(proposed);
  const wants = enumValues?.length ? `one of ${enumValues.join(", ")}` : { date: "date, as YYYY-MM-DD", string: "text" }[type] ?? type;
  openForm(`Accept with this value (${wants})`, display(edit !== undefined ? edit : proposed ?? ""), text => {
    let value = type === "date" || type === "enum" ? text.trim() : text;
    if (["number", "boolean", "array", "object"].includes(type)) {
      try {
        value = JSON.parse(text);
      } catch {
        value = text;
      }
      if (typeOf(value) !== type && declared) throw new Error(`The value must be of the type ${type}.`);
      // A number that lost digits goes as text, for the server to judge.
      if (typeOf(value) !== type || type === "number" && text.replace(/\D/g, "").length > 15) value = text;
    }
    return { decision: "accept-proposed", edit: value };
  });
}

const decide = decision => () => store.save(current(), { decision });
const noteOf = () => store.get("notesByItemName", current()) ?? "";

Object.entries({
  accept: decide("accept-proposed"),
  keep: decide("keep-current"),
  reject: decide("reject-proposed"),
  undo: decide(null),
  unconfirmed: () => openForm("Why could it not be confirmed?", noteOf(), text => {
    if (!text.trim()) throw new Error("Give a reason.");
    return { decision: "could-not-confirm", note: text.trim() };
  }),
  note: () => openForm("Note", noteOf(), note => ({ note })),
  edit: openEdit,
  cancel: () => closeForm(false),
  previous: () => step(-1),
  next: () => step(1),
  "next-open": nextOpen,
}).forEach(([id, run]) => ($(id).onclick = run));

$("form").onsubmit = submitForm;
$("text").oninput = () => $("text").setCustomValidity("");
$("filter").oninput = $("only-open").onchange = () => {
  const matches = visible(null);
  select(matches.includes(current()) ? current() : matches[0] ?? current());
};

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const button = key => [...document.querySelectorAll("[data-key]")].find(b => b.dataset.key === key && b.offsetParent);
  let run;
  if (event.target === $("text")) {
    run = { Enter: !event.shiftKey && (() => $("form").requestSubmit()), Escape: () => closeForm(false) }[event.key];
  } else if (event.target === $("filter")) {
    run = ["Enter", "Escape", "ArrowDown"].includes(event.key) && (() => $("filter").blur());
  } else if (event.key === "/") {
    run = () => $("filter").focus();
  } else {
    const target = button({ ArrowDown: "j", ArrowUp: "k" }[event.key] ?? event.key);
    run = target && (() => target.click());
  }
  if (run) {
    event.preventDefault();
    run();
  }
});
