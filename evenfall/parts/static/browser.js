// The address, downloads and links.

const inVoila = () => "voila" in document.body.dataset;

// Where Voila serves the folder that holds notebooks/ and tutorials/.
function projectRoot() {
  const folder = /^(.*\/)(?:notebooks(?:\/en|\/fa)?|tutorials\/\w+)\/[^/]*$/;
  if (inVoila()) return location.pathname.match(folder)?.[1] ?? "../";
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const path = location.pathname.match(/\/tree(\/.*)$/)?.[1] ?? "";
  return `${config.baseUrl ?? "/"}voila/render${path.match(folder)?.[1] ?? "/"}`;
}

function describeVisit(keys) {
  const at = new URLSearchParams(location.search).get("at");
  return {
    search: location.search,
    language: navigator.languages.find((tag) => /^(en|fa)\b/i.test(tag)) ?? "",
    origin: location.origin,
    root: projectRoot(),
    handed: at && stored(false, `handoff.${at}`),
    ...describeStores(keys),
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

function address({ href }) {
  if (inVoila()) history.pushState(null, "", href);
}

// Back and Forward between such addresses load nothing by themselves.
if (inVoila()) window.onpopstate = () => location.hash || location.reload();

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

const REQUESTS = { font, keep, shelve, retitle, prune, look, download, go, address, language, scroll };
