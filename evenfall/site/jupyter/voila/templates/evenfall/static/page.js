// Voila's markup calls these as it runs the cells; our page shows no progress of that kind.
window.voila_process = window.voila_finish = window.voila_heartbeat = window.display_cells = window.update_loading_text = () => {};

// anywidget gives up on a panel that takes two seconds to start, as one may on a slow phone or a busy machine.
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(Math.max(ms, 300000));

// Voila's widget manager gives up too, when its kernel is slow to answer. A second try usually finds it ready.
const watch = setInterval(() => {
  const failed = Array.from(document.querySelectorAll(".jupyter-widgets")).some(
    (widget) => !widget.children.length && widget.textContent.startsWith("Error displaying widget"),
  );
  if (!failed) return;
  clearInterval(watch);
  const tries = history.state?.evenfallTries ?? 0;
  history.replaceState({ evenfallTries: tries + 1 }, "");
  if (tries < 2) location.reload();
}, 1000);

const baseUrl = location.pathname.replace(/voila\/render\/.*/, "");

// The server has traded the token for a cookie. Left in the address, it would go out with a shared link.
if (new URLSearchParams(location.search).has("token")) {
  const url = new URL(location.href);
  url.searchParams.delete("token");
  history.replaceState(history.state, "", url);
}

// Without this cookie the request that stops a closed page's kernel is refused, and the kernel leaks.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  document.cookie = `_xsrf=${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}; path=${baseUrl}; SameSite=Lax`;
}

// Voila makes that request at beforeunload, which phones never fire, and only once its widgets have loaded.
let voilaHasAsked = false;
addEventListener("beforeunload", () => (voilaHasAsked = document.querySelector(".ef") !== null));
addEventListener("pagehide", () => {
  const config = document.getElementById("jupyter-config-data");
  if (voilaHasAsked || !config) return;
  const form = new FormData();
  form.set("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${JSON.parse(config.textContent).kernelId}`, form);
});

// That request is made as the page is left, so a page brought back from the cache has no kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
