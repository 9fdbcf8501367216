// The address, the stores, downloads and links.

const PREFIX = "evenfall.";
const inVoila = () => "voila" in document.body.dataset;

function stored(store, key) {
  try {
    return window[store].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function keep({ key, text, tab }) {
  const store = window[tab ? "sessionStorage" : "localStorage"];
  if (text === null) store.removeItem(PREFIX + key);
  else store.setItem(PREFIX + key, text);
}

// Where Voila serves the folder that holds notebooks/ and tutorials/.
function projectRoot() {
  const folder = /^(.*\/)(?:notebooks|tutorials\/\w+)\/[^/]*$/;
  if (inVoila()) return location.pathname.match(folder)?.[1] ?? "../";
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const path = location.pathname.match(/\/tree(\/.*)$/)?.[1] ?? "";
  return `${config.baseUrl ?? "/"}voila/render${path.match(folder)?.[1] ?? "/"}`;
}

// A key that ends in * stands for all that begin so.
function matchingKeys(store, key) {
  if (!key.endsWith("*")) return [key];
  try {
    const found = Object.keys(window[store]).filter((name) => name.startsWith(PREFIX + key.slice(0, -1)));
    return found.map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// Of keys that sort by age, only the `most` newest stay, and none before `oldest`.
function prune({ key, oldest, most }) {
  const newestFirst = matchingKeys("localStorage", key).sort().reverse();
  for (const old of newestFirst.filter((name, place) => place >= most || name < oldest)) keep({ key: old, text: null });
}

function describeVisit(keys) {
  const read = (store) => {
    const entries = keys.flatMap((key) => matchingKeys(store, key)).map((key) => [key, stored(store, key)]);
    return Object.fromEntries(entries.filter(([, text]) => text));
  };
  const at = new URLSearchParams(location.search).get("at");
  return {
    search: location.search,
    language: navigator.languages.find((tag) => /^(en|fa)\b/i.test(tag)) ?? "",
    root: projectRoot(),
    kept: read("localStorage"),
    tab: read("sessionStorage"),
    handed: at && stored("localStorage", `handoff.${at}`),
  };
}

function download({ name, mime, buffer }, buffers) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([buffers[buffer]], { type: mime }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// JupyterLab stays open, with the notebook in it.
function go({ href }) {
  if (inVoila()) location.assign(href);
  else window.open(href, "_blank");
}

// An address that names a language must follow the switch, or a reload would undo it.
function language({ lang }) {
  const url = new URL(location.href);
  if (!url.searchParams.has("lang")) return;
  url.searchParams.set("lang", lang);
  history.replaceState(history.state, "", url);
}

function scroll({ id }, _buffers, host) {
  host.querySelector(`#${CSS.escape(id)}`)?.scrollIntoView({ block: "start" });
}

// Only a page's first panel asks for the font. Inside each panel's styles, it made chapters slow to open.
function needsFont() {
  return !window.evenfallAskedForFont && (window.evenfallAskedForFont = true);
}

function font({ buffer }, buffers) {
  document.fonts.add(new FontFace("Vazirmatn", buffers[buffer], { weight: "100 900" }));
}

const REQUESTS = { font, keep, prune, download, go, language, scroll };
