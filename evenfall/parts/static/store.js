// The browser's two stores, and the shelf in them. See shelf.py.

const PREFIX = "evenfall.";
const UNSAVED = "unsaved.";

// Shared by all panels of a page. `unsaved` holds what the lasting store has refused, `sent` the last text
// of each entry that this page writes, and `wanted` the ids of entries that a panel has asked for.
const memory = (window.evenfallMemory ??= { unsaved: new Map(), sent: new Map(), wanted: new Set() });

// Any use of a store may throw: it can be full, or switched off.
function inStore(tab, use) {
  try {
    return use(tab ? sessionStorage : localStorage) ?? null;
  } catch {
    return null;
  }
}

function write(tab, key, text) {
  return inStore(tab, (store) => (text === null ? store.removeItem(PREFIX + key) : store.setItem(PREFIX + key, text), true));
}

function stored(tab, key) {
  return (tab ? null : memory.unsaved.get(key)) ?? inStore(tab, (store) => store.getItem(PREFIX + key));
}

// A key that ends in * stands for all that begin so.
function matchingKeys(tab, key) {
  if (!key.endsWith("*")) return [key];
  const ours = (inStore(tab, Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
  const names = new Set([...ours.map((name) => name.slice(PREFIX.length)), ...(tab ? [] : memory.unsaved.keys())]);
  return Array.from(names).filter((name) => name.startsWith(key.slice(0, -1)) && !name.startsWith(UNSAVED));
}

function keep({ key, text, tab }) {
  if (tab) return write(true, key, text);
  if (text === null) write(false, key, null);
  memory.unsaved.set(key, text);
  saveUnsaved();
}

// What does not fit waits in the tab's own store, so that it outlives a reload, and is tried again and again.
function saveUnsaved() {
  for (const [key, text] of memory.unsaved) {
    const isSaved = write(false, key, text) || text === null;
    write(true, UNSAVED + key, isSaved ? null : text);
    if (isSaved) memory.unsaved.delete(key);
  }
  document.documentElement.toggleAttribute("data-unsaved", memory.unsaved.size > 0);
}

function shelve({ key, head, was, start, end, middle, tab, replaces }, _buffers, host) {
  const old = was ? memory.sent.get(key) : "";
  if (old?.length !== was) return look({}, [], host);
  memory.sent.set(key, old.slice(0, start) + middle + old.slice(was - end));
  keep({ key, text: `${head}\n${memory.sent.get(key)}`, tab });
  if (!tab) write(true, key, null);
  for (const [older, beginning] of Object.entries(replaces)) {
    write(true, older, null);
    // It stays if another tab has changed it since, or if its successor could not be saved.
    const isSafe = !tab && (!memory.unsaved.has(key) || memory.unsaved.has(older));
    if (isSafe && stored(false, older)?.startsWith(beginning)) keep({ key: older, text: null });
  }
}

function retitle({ key, title }) {
  const [head, ...text] = stored(false, key)?.split("\n") ?? [];
  if (head) keep({ key, text: [JSON.stringify({ ...JSON.parse(head), title }), ...text].join("\n") });
}

function prune({ key, oldest, most, tab }) {
  const newestFirst = matchingKeys(tab, key).sort().reverse();
  for (const old of newestFirst.filter((name, place) => place >= most || name < oldest)) keep({ key: old, text: null, tab });
}

// Tell the panel what the stores hold now, with the text of one more entry.
function look({ id }, _buffers, host) {
  if (id) memory.wanted.add(id);
  host.dispatchEvent(new Event("ef-look"));
}

// Of an entry only the head is sent, unless it is wanted or its id stands in something else that is sent.
function describeStores(keys) {
  const pairs = Array.from(new URLSearchParams(location.search)).filter(([name]) => name !== "lang");
  const address = Object.entries(Object.fromEntries(pairs)).map((pair) => pair.join("=")).sort().join("&");
  const isHere = (key) => !key.startsWith("at.") || key.slice(key.indexOf("?") + 1) === address;
  const read = (tab) => keys.flatMap((key) => matchingKeys(tab, key)).filter(isHere).map((key) => [key, stored(tab, key)]).filter(([, text]) => text);
  const [kept, tab] = [read(false), read(true)];
  const isEntry = (key) => key.startsWith("shelf.");
  const mentions = [address, ...memory.wanted, ...[...kept, ...tab].filter(([key]) => !isEntry(key)).map(([, text]) => text)].join();
  const cut = ([key, text]) => [key, isEntry(key) && !mentions.includes(key.split(".")[2]) ? text.split("\n", 1)[0] : text];
  return { kept: Object.fromEntries(kept.map(cut)), tab: Object.fromEntries(tab.map(cut)) };
}

// Made here, so that it works when the kernel has died.
function downloadAll() {
  // The file may be passed on, and the rooms' secret would give away a seat.
  const keys = matchingKeys(false, "*").filter((key) => !/^(handoff|rooms)\./.test(key));
  const items = Object.fromEntries(keys.map((key) => [key, stored(false, key)]));
  const file = JSON.stringify({ kind: "evenfall-work", format: 1, items });
  download({ name: `evenfall-work-${new Date().toISOString().slice(0, 10)}.json`, mime: "application/json", buffer: 0 }, [file]);
}

// What is typed inside `data-draft` is kept with the value that the panel gave the field. It comes back
// only while the panel still gives that value.
const draftKey = (field) => `draft.${field.closest("[data-draft]").dataset.draft}`;

function draftOf(field) {
  try {
    return { ...JSON.parse(stored(false, draftKey(field))).fields };
  } catch {
    return {};
  }
}

const DRAFTED = "[data-draft] :is(textarea, input:not([type]), input[type=text])[name]";

function keepDraft(field) {
  const fields = { ...draftOf(field), [field.name]: [field.defaultValue, field.value] };
  if (field.value === field.defaultValue) delete fields[field.name];
  keep({ key: draftKey(field), text: Object.keys(fields).length ? JSON.stringify({ format: 1, fields }) : null });
}

function restoreDrafts(host) {
  for (const field of host.querySelectorAll(DRAFTED)) {
    const [given, typed] = draftOf(field)[field.name] ?? [];
    const isNew = field.draftKey !== draftKey(field);
    field.draftKey = draftKey(field);
    if (given === undefined) continue;
    if (given !== field.defaultValue) keepDraft(field);
    else if (isNew) {
      field.value = typed;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}

// An entry's time is shown by the visitor's own clock and calendar.
function showTimes(host) {
  for (const element of host.querySelectorAll("time[datetime]:empty")) {
    const lang = element.closest("[lang]").lang;
    const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
    element.textContent = new Date(element.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  }
}

// `greet` tells the panel what the stores hold. The result stops the watching.
function watchStores(host, greet) {
  for (const name of (inStore(true, Object.keys) ?? []).filter((name) => name.startsWith(PREFIX + UNSAVED))) {
    const key = name.slice((PREFIX + UNSAVED).length);
    if (!memory.unsaved.has(key)) memory.unsaved.set(key, sessionStorage.getItem(name));
  }
  saveUnsaved();
  const watching = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: watching.signal });
  let hasNews = false;
  const catchUp = () => {
    if (hasNews && !document.hidden) (hasNews = false), greet();
  };
  on(window, "storage", ({ key }) => {
    saveUnsaved();
    hasNews ||= /^evenfall\.(shelf|cards)\./.test(key) && host.querySelector(".ef-page") !== null;
  });
  on(window, "focus", catchUp);
  on(document, "visibilitychange", catchUp);
  on(host, "pointerdown", catchUp);
  on(host, "ef-look", greet);
  on(host, "input", ({ target }) => target.matches(DRAFTED) && keepDraft(target));
  on(host, "click", ({ target }) => target.closest("[data-download-all]") && downloadAll());
  const observer = new MutationObserver(() => (restoreDrafts(host), showTimes(host)));
  observer.observe(host, { childList: true, subtree: true, attributeFilter: ["value", "data-draft"] });
  return () => (watching.abort(), observer.disconnect());
}
