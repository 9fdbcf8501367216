// A page in a room: keeps in touch, and calls its player when they are wanted. See parts/room/.

const IDLE_MS = 8000;

REQUESTS.ring = (_request, _buffers, host) => host.dispatchEvent(new Event("ef-ring"));
REQUESTS.enter = ({ href }) => inVoila() && history.replaceState(history.state, "", href);

// The result stops the watching.
function watchRoom(page) {
  const { host } = page;
  const room = () => host.querySelector("#room")?.dataset;
  const watching = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: watching.signal });
  let lastPoll = 0, lastInput = -Infinity, isPolling = false, isBehind = false;
  let call, sound, notification;

  // One poll at a time, unless it has been lost.
  function poll() {
    if (isPolling && Date.now() - lastPoll < 5000) return void (isBehind = true);
    [isPolling, isBehind, lastPoll] = [true, false, Date.now()];
    page.send({ act: "poll" }, [], () => ((isPolling = false), isBehind && poll()));
  }

  function wake() {
    if (room()?.beat !== "0") return room() && poll();
    room().beat = "1";
    page.send({ act: "wake" });
  }

  function touched() {
    lastInput = Date.now();
    if (room()?.beat === "0") wake();
    // A browser allows sound only if a touch has started it.
    if (room()) (sound ??= new AudioContext()).resume();
  }

  function chime() {
    navigator.userActivation?.hasBeenActive && navigator.vibrate?.([120, 60, 120]);
    if (sound?.state !== "running") return;
    for (const [index, frequency] of [660, 880].entries()) {
      const [tone, volume, start] = [new OscillatorNode(sound, { frequency }), new GainNode(sound), sound.currentTime + index * 0.14];
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(sound.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    }
  }

  function painted() {
    const { call: now, chimes } = room() ?? {};
    const { title } = host.firstElementChild?.dataset ?? {};
    if (now && inVoila()) document.title = `● ${now} · ${title}`;
    if (now === call) return;
    call = now;
    notification?.close();
    if (!now) return;
    if (chimes !== undefined && (document.hidden || Date.now() - lastInput > IDLE_MS)) chime();
    if (!document.hidden || window.Notification?.permission !== "granted") return;
    try {
      notification = new Notification(now, { body: title, tag: "evenfall" });
      notification.onclick = () => window.focus();
    } catch {} // Android allows them only to a service worker.
  }

  // A page on a home network is not "secure": it has no notifications, and only the old way to copy.
  const offerNotifications = () => host.toggleAttribute("data-may-notify", isSecureContext && window.Notification?.permission === "default");
  function clicked({ target }) {
    if (target.closest("[data-notify]")) Notification.requestPermission().then(offerNotifications);
    const button = target.closest("[data-copy]");
    if (!button) return;
    button.previousElementSibling.select();
    if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.copy;
    button.toggleAttribute("data-copied", true);
  }

  offerNotifications();
  on(host, "ef-ring", poll);
  on(host, "click", clicked);
  for (const type of ["pointerup", "keydown"]) on(host, type, touched);
  on(window, "online", wake);
  on(document, "visibilitychange", () => document.hidden || wake());
  const beat = setInterval(() => Number(room()?.beat) && Date.now() - lastPoll >= room().beat && poll(), 500);
  const observer = new MutationObserver(painted);
  observer.observe(host, { childList: true, subtree: true, attributes: true, characterData: true });
  return () => (watching.abort(), observer.disconnect(), clearInterval(beat));
}
