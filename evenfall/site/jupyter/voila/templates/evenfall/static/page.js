// Voila's markup calls these as it runs the cells; our page shows no progress of that kind.
window.voila_process = window.voila_finish = window.voila_heartbeat = window.display_cells = window.update_loading_text = () => {};

// Without this cookie the request that stops a closed page's kernel is refused, and the kernel leaks.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  document.cookie = `_xsrf=${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}; path=/; SameSite=Lax`;
}

// That request is made as the page is left, so a page brought back from the cache has no kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());
