// The session as the server has it, and the queue of saves on their way there.

export const proposals = item => item.spec.candidates.filter(c => c?.role === "proposed");
export const currents = item => item.spec.candidates.filter(c => c?.role === "current");

const statuses = { "reject-proposed": "rejected", "could-not-confirm": "proposed" };

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("the console is not running");
  });
  const body = await response.json();
  if (!response.ok) {
    throw Object.assign(new Error(body.error), { stale: response.status === 409 && "eventCount" in body });
  }
  return body;
}

export const history = name => request("/api/history?item=" + encodeURIComponent(name));

export class Store {
  items = [];
  view = null; // the answer of /api/state
  failure = ""; // why there is no view
  refusal = ""; // why the last save changed nothing
  #saves = [];
  #stale = true;
  #busy = false;

  constructor(changed) {
    this.changed = changed;
    const stream = new EventSource("/api/stream");
    stream.onopen = stream.onerror = () => this.reload();
    stream.addEventListener("update", () => this.reload());
    addEventListener("beforeunload", event => this.saving && event.preventDefault());
  }

  get saving() {
    return this.#saves.length > 0;
  }

  // get reads one of the state's maps, whose keys may be named like anything.
  get(map, item) {
    const values = this.view.state[map] ?? {};
    return Object.hasOwn(values, item.metadata.name) ? values[item.metadata.name] : undefined;
  }

  reload() {
    this.#stale = true;
    this.#work();
  }

  // save queues a note, a decision (null to undo) or both. It resolves to whether they were stored.
  save(item, change) {
    this.refusal = "";
    return new Promise(done => {
      this.#saves.push({ events: this.#events(item, change), done });
      this.changed();
      this.#work();
    });
  }

  // Saves go first, each on the revision that the one before it left, so that
  // none is ever sent on a log that the reviewer had not seen.
  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.saving || this.#stale) {
      await (this.saving ? this.#send() : this.#load());
    }
    this.#busy = false;
  }

  async #send() {
    this.#stale = true;
    try {
      const body = JSON.stringify({ events: this.#saves[0].events, baseRevision: this.view.revision });
      const saved = await request("/api/events", { method: "POST", headers: { "Content-Type": "application/json" }, body });
      this.view.revision = saved.revision;
      this.#saves.shift().done(true);
    } catch (error) {
      const dropped = this.#saves.splice(0);
      this.refusal = (dropped.length > 1 ? `Your last ${dropped.length} changes were` : "Your last change was") + " not saved: " +
        (error.stale ? "another writer changed the session first. It has been reloaded." : error.message);
      dropped.forEach(save => save.done(false));
    }
  }

  async #load() {
    this.#stale = false;
    try {
      const view = await request("/api/state");
      const items = view.queue === this.view?.queue ? this.items : (await request("/api/session")).snapshot.items;
      if (this.saving) return;
      Object.assign(this, { view, items, failure: "" });
    } catch (error) {
      this.failure = error.message;
    }
    this.changed();
  }

  #events(item, change) {
    const specs = [];
    if ("note" in change) specs.push({ eventType: "note-changed", rationale: change.note });
    if ("decision" in change) specs.push({ eventType: "decision-changed", ...this.#decision(item, change) });
    // The server names and numbers them.
    return specs.map(({ eventType, ...fields }, i) => ({
      apiVersion: "survey.kontourai.io/v1alpha1",
      kind: "ReviewSessionEvent",
      metadata: { name: eventType },
      spec: {
        sessionName: "", sequence: i + 1, eventType, occurredAt: new Date().toISOString(),
        reviewItemName: item.metadata.name, ...fields, actor: { id: "browser" },
      },
    }));
  }

  #decision(item, { decision, candidate, edit, note }) {
    if (decision === null) return { data: { workbenchDecision: null } };
    const candidates = decision === "keep-current" ? currents(item) : proposals(item);
    const { presentation, sampling } = this.view.state;
    return {
      reviewDecisionName: `${item.metadata.name}-${decision}`,
      candidateId: candidate ?? (candidates.length === 1 ? candidates[0].id : undefined),
      status: statuses[decision] ?? "verified",
      ...(decision === "could-not-confirm" && { resolution: "could_not_confirm", resolutionReason: note }),
      data: {
        workbenchDecision: decision,
        workbenchEditedValue: edit,
        ...((presentation !== undefined || sampling !== undefined) && { sessionConditions: { presentation, sampling } }),
      },
    };
  }
}
