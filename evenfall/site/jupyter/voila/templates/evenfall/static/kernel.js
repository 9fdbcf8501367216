// A page's kernel goes when the page does, and a page whose kernel has gone gets another.

const baseUrl = location.pathname.replace(/voila\/render\/.*/, "");
const kernelId = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}").kernelId;
const connection = () => window.jupyterapp?.widgetManager?.kernel;

// Without this cookie the request that stops a closed page's kernel is refused, and the kernel leaks.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  document.cookie = `_xsrf=${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}; path=${baseUrl}; SameSite=Lax`;
}

// Voila makes that request at beforeunload, which phones never fire, and only once its widgets have loaded.
let voilaHasAsked = false;
addEventListener("beforeunload", () => (voilaHasAsked = Boolean(connection())));
addEventListener("pagehide", () => {
  if (voilaHasAsked || !kernelId()) return;
  const form = new FormData();
  form.set("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId()}`, form);
});

// That request is made as the page is left, so a page brought back from the cache has no kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A reload would cancel a link or a reload that the visitor has just clicked. One who clicks on has stayed.
let isLeaving = false;
addEventListener("beforeunload", () => (isLeaving = true));
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => (isLeaving = false), true);

// The work is in the browser's store, so a reload loses nothing. A page that keeps failing is left to say so.
const MOST_RELOADS = 2, WITHIN_MS = 120000;
function startAfresh() {
  const recent = (history.state?.evenfallReloads ?? []).filter((time) => Date.now() - time < WITHIN_MS);
  if (recent.length >= MOST_RELOADS || isLeaving || "leaving" in document.body.dataset) return;
  history.replaceState({ ...history.state, evenfallReloads: [...recent, Date.now()] }, "");
  document.body.dataset.leaving = "";
  location.reload();
}

const QUIET_MS = 30000;
let watched, lastHeard = Date.now(), hasCrashed = false, wasBusy = false;

// Only if the server answers: a reload with no network would leave the browser's error page.
async function recoverIfLost() {
  lastHeard = Date.now();
  const answer = await fetch(`${baseUrl}api/kernels/${kernelId()}`, { cache: "no-store" }).catch(() => null);
  const isCutOff = hasCrashed || watched.connectionStatus === "disconnected";
  if (answer?.status === 404 || (answer?.ok && isCutOff)) startAfresh();
  else if (answer?.ok) reconnectIfStuck(await answer.json());
}

// Jupyter waits ever longer between its tries, and does not notice a socket that died while a phone slept.
const RETRY_MS = 5000, DEAD_AFTER_MS = 10000;
let lastTry = 0, waitingSince = Infinity;
function reconnectIfStuck({ execution_state }) {
  const seemsDead = execution_state === "idle" && Date.now() - waitingSince > DEAD_AFTER_MS;
  if (Date.now() - lastTry < RETRY_MS || (watched.connectionStatus === "connected" && !seemsDead)) return;
  [lastTry, waitingSince] = [Date.now(), Infinity];
  watched.reconnect().catch(() => {});
}

// A host culls idle kernels to free its memory, so a new one waits until the visitor is back.
for (const sign of ["pointermove", "pointerdown", "keydown", "visibilitychange"]) {
  addEventListener(sign, () => {
    if (watched && !document.hidden && Date.now() - lastHeard > QUIET_MS) recoverIfLost();
  }, true);
}

setInterval(() => {
  if (!watched && (watched = connection())) {
    watched.anyMessage.connect((_, { direction }) => {
      if (direction === "recv") [lastHeard, waitingSince] = [Date.now(), Infinity];
      else waitingSince = Math.min(waitingSince, Date.now());
    });
    watched.statusChanged.connect((_, status) => {
      if (!/restarting|dead/.test(status)) return;
      hasCrashed = true;
      recoverIfLost();
    });
  }
  const isBusy = document.querySelector("[data-busy]") !== null;
  if (watched && isBusy && wasBusy && Date.now() - lastHeard > 1500) recoverIfLost();
  wasBusy = isBusy;
}, 500);
