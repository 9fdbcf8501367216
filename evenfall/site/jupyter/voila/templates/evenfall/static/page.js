// Makes Voila and anywidget start in more browsers, and keeps the page's address in order.

// Voila calls these while it runs the cells.
window.voila_heartbeat = window.display_cells = window.update_loading_text = () => {};

// anywidget gives up on a panel that takes two seconds to start, as one may on a slow phone or a busy machine.
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => timeout(Math.max(ms, 300000));

// anywidget calls this, which came only with Safari 17.4, Chrome 116 and Firefox 124.
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    else signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};

// The widget manager looks for a widget ten times a second, for two seconds. One that arrives after the last
// look is said to be "not found", for good. So it also looks the moment that the widgets have arrived.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    const manager = app.widgetManager;
    if (!manager) return;
    const find = manager.get_model.bind(manager);
    const arrived = new Promise((resolve) => manager.restored.connect(resolve));
    manager.get_model = (id) => Promise.race([find(id), arrived.then(() => find(id))]);
  },
});

// The server has traded the token for a cookie. Left in the address, it would go out with a shared link.
if (new URLSearchParams(location.search).has("token")) {
  const url = new URL(location.href);
  url.searchParams.delete("token");
  history.replaceState(history.state, "", url);
}

addEventListener("DOMContentLoaded", () => {
  document.getElementById("evenfall-in-lab")?.setAttribute("href", location.pathname.replace("voila/render", "lab/tree"));
});

// A browser stores apart for localhost and 127.0.0.1. All go to the second, but those with work at the first.
addEventListener("DOMContentLoaded", () => {
  if (location.hostname !== "localhost" || !("numericHost" in document.body.dataset)) return;
  const hasWork = Object.keys(localStorage).some((key) => key.startsWith("evenfall.") && key !== "evenfall.lang");
  if (hasWork) document.getElementById("evenfall-localhost")?.removeAttribute("hidden");
  else location.replace(location.href.replace("localhost", "127.0.0.1"));
});
