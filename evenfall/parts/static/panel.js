// Forwards clicks to the panel in Python, and shows the HTML that comes back.

const ANSWER_WITHIN_MS = 8000;
const DOUBLE_CLICK_MS = 350;
const FLEETING_MS = 700;
const MOST_BYTES_AT_ONCE = 60e6;
const CLICKABLE = "[data-move], [data-act]:not(form), [data-reload]";

class Page {
  constructor(model, host) {
    this.model = model;
    this.host = host;
    this.name = Math.random().toString(36).slice(2);
    this.sent = 0;
    this.waiting = new Map();
    this.timers = new Map();
    this.lastClick = { time: -Infinity };
    this.vanished = [];
    this.version = 0;
    this.pieces = [];
  }

  send(message, buffers = [], then = () => {}) {
    const id = `${this.name}.${++this.sent}`;
    const alarm = setTimeout(() => this.host.toggleAttribute("data-lost", true), ANSWER_WITHIN_MS);
    this.waiting.set(id, { alarm, then, act: message.act });
    this.host.toggleAttribute("data-busy", true);
    try {
      this.model.send({ ...message, id }, undefined, buffers);
    } catch {
      this.host.toggleAttribute("data-lost", true);
    }
  }

  greet() {
    this.send({ act: "hello", needs_font: needsFont(), ...describeVisit(this.model.get("settings").stored) });
  }

  // Every view of a panel gets every answer, and only the one that asked carries out its requests.
  answered({ answers, edits, requests }, buffers) {
    if (edits) this.edit(...edits);
    if (!answers) for (const request of requests) REQUESTS[request.do](request, buffers, this.host);
    const question = this.waiting.get(answers);
    if (!question) return;
    // Answers come in order, so any earlier question was lost with the network.
    for (const [id, earlier] of this.waiting) {
      clearTimeout(earlier.alarm);
      this.waiting.delete(id);
      if (id === answers) break;
      earlier.then();
    }
    this.host.removeAttribute("data-lost");
    try {
      for (const request of requests) REQUESTS[request.do](request, buffers, this.host);
    } finally {
      question.then();
      this.armTimers();
      this.host.toggleAttribute("data-busy", this.waiting.size > 0);
    }
  }

  // See wire.py. If an answer was lost on the way, the whole page is asked for again.
  edit(base, version, edits) {
    if (base && base !== this.version) return Array.from(this.waiting.values()).some(({ act }) => act === "hello") || this.greet();
    const copy = (edit) => (typeof edit === "string" ? edit : this.pieces.slice(...edit).join(""));
    this.paint(version, edits.map(copy).join(""));
  }

  paint(version, html) {
    if (!html) return;
    this.version = version;
    if (html === this.html) return;
    this.html = html;
    this.pieces = html.split(/(?=<[^/])/);
    const fleeting = Array.from(this.host.querySelectorAll("[data-fleeting]"), (button) => [button, button.getBoundingClientRect()]);
    const hadFocus = this.host.contains(document.activeElement);
    const landmark = this.host.querySelector("[data-focus]");
    const prompt = () => this.host.querySelector(".ef-live #prompt")?.textContent;
    const oldPrompt = prompt();
    const template = document.createElement("template");
    template.innerHTML = html;
    patchChildren(this.host, template.content);
    const gone = fleeting.filter(([button]) => !button.isConnected);
    if (gone.length) this.vanished = gone.map(([, box]) => ({ box, time: performance.now() }));

    const { lang, dir, dataset } = this.host.firstElementChild;
    if (inVoila() && dataset.title) {
      Object.assign(document.documentElement, { lang, dir });
      document.title = dataset.title;
    }
    const dialog = this.host.querySelector("dialog");
    if (dialog && !dialog.open && dialog.isConnected) dialog.showModal();
    if (!dialog) this.keepFocus(hadFocus, landmark);
    const isInUse = this.lastClick.time > 0 || (inVoila() && dataset.title);
    if (isInUse && prompt() !== oldPrompt) showOptions(this.host);
    this.armTimers();
  }

  // When the focused element has gone, the keyboard carries on from the next thing to do.
  keepFocus(hadFocus, oldLandmark) {
    const landmark = this.host.querySelector("[data-focus]");
    if (landmark && landmark !== oldLandmark && (hadFocus || inVoila())) {
      landmark.focus({ preventScroll: true });
      if (this.sent > 1) this.host.scrollIntoView({ block: "start" });
    } else if (hadFocus && !this.host.contains(document.activeElement)) {
      const choices = [".ef-choosing [data-move]", ".ef-hand [data-move]", "[data-move]", ".ef-bar-buttons button", "button"];
      choices.map((query) => this.host.querySelector(query)).find(Boolean)?.focus({ preventScroll: true });
    }
  }

  armTimers() {
    const wanted = new Map(Array.from(this.host.querySelectorAll("[data-timer]"), ({ dataset }) => [dataset.timer, dataset]));
    for (const [act, timer] of this.timers) {
      if (!wanted.has(act)) this.timers.delete(act), clearTimeout(timer);
    }
    for (const [act, { ms }] of wanted) {
      if (this.timers.has(act) || Array.from(this.waiting.values()).some((question) => question.act === act)) continue;
      this.timers.set(act, setTimeout(() => (this.timers.delete(act), this.send({ act })), Number(ms)));
    }
  }

  clicked(event) {
    for (const menu of this.host.querySelectorAll("[data-menu][open]")) {
      if (!menu.firstElementChild.contains(event.target)) menu.open = false;
    }
    if (!inVoila()) event.target.closest("a[href]:not([href^='#'])")?.setAttribute("target", "_blank");
    if (event.target.nodeName === "DIALOG") return this.send({ act: "dismiss" });
    const element = event.target.closest(CLICKABLE);
    if (!element) return;
    const { move, moves, act, arg, once, reload } = element.dataset;
    if (reload !== undefined) return location.reload();
    event.preventDefault();
    const isOnce = Boolean(move || moves) || once !== undefined;
    if (this.isSlip(event, isOnce)) return;
    this.lastClick = { time: event.timeStamp, isOnce };
    const { stamp } = this.host.firstElementChild.dataset;
    this.send({ act: act ?? "move", arg: move ?? arg, stamp, once: isOnce, fields: fieldsOf(element) });
  }

  // A click may land on whatever has just taken the place of the thing that it was meant for.
  isSlip({ detail, timeStamp, clientX: x, clientY: y }, isOnce) {
    if (detail > 1 && timeStamp - this.lastClick.time < DOUBLE_CLICK_MS && (isOnce || this.lastClick.isOnce)) return true;
    const wasThere = ({ box, time }) => timeStamp - time < FLEETING_MS && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    return isOnce && detail > 0 && this.vanished.some(wasThere);
  }

  submitted(event) {
    event.preventDefault();
    this.send({ act: event.target.dataset.act, arg: event.submitter?.value, fields: fieldsOf(event.target) });
  }

  changed({ target }) {
    if (target.dataset.upload) return this.upload(target);
    const element = target.closest("[data-change]");
    if (element) this.send({ act: element.dataset.change, arg: target.value, fields: fieldsOf(target) });
  }

  // One message at a time for each control, so that typing or dragging builds up no queue.
  typed({ target }) {
    const element = target.closest("[data-input]");
    if (!element || target.typing) return;
    const arg = target.value;
    target.typing = true;
    this.send({ act: element.dataset.input, arg, fields: fieldsOf(target) }, [], () => {
      target.typing = false;
      if (target.value !== arg) this.typed({ target });
    });
  }

  async upload(input) {
    const files = Array.from(input.files);
    input.value = "";
    let total = 0;
    const tooBig = files.find(({ size }) => size > this.model.get("settings").most_bytes || (total += size) > MOST_BYTES_AT_ONCE);
    if (tooBig) return this.send({ act: "too_big", arg: tooBig.name });
    if (!files.length) return;
    const buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
    this.send({ act: input.dataset.upload, names: files.map(({ name }) => name), fields: fieldsOf(input) }, buffers);
  }

  keyed(event) {
    // A held Enter would press each button that the focus moves on to.
    if (event.key === "Enter" && event.repeat && event.target.matches(CLICKABLE)) return event.preventDefault();
    if (event.key === "Escape" && this.host.querySelector("dialog, #notice-slot > *")) {
      event.preventDefault();
      this.send({ act: "dismiss" });
    }
    // SVG shapes and other stand-ins for buttons get the keys that a button has.
    if (["Enter", " "].includes(event.key) && event.target.matches("[role=button]:not(button)")) this.clicked(event);
  }
}

// On a phone, the next thing to tap may lie off the screen or under the bar.
function showOptions(host) {
  const options = Array.from(host.querySelectorAll(".ef-live .ef-felt [data-move]:not(.ef-bar *)"));
  const floor = Math.min(innerHeight, host.querySelector(".ef-bar")?.getBoundingClientRect().top ?? Infinity);
  const inSight = (option) => {
    const { top, bottom } = option.getBoundingClientRect();
    return (top + bottom) / 2 > 0 && (top + bottom) / 2 < floor;
  };
  if (!options.some(inSight)) options[0]?.scrollIntoView({ block: "center", inline: "nearest" });
}

function fieldsOf(element) {
  const form = element.closest("form");
  return form ? Object.fromEntries(Array.from(new FormData(form)).filter(([, value]) => typeof value === "string")) : {};
}

function render({ model, el }) {
  const page = new Page(model, el);
  el.classList.add("ef-host");
  // Keeps JupyterLab's own shortcuts from taking the keys.
  el.dataset.lmSuppressShortcuts = "true";
  const listeners = { click: "clicked", submit: "submitted", change: "changed", input: "typed", keydown: "keyed" };
  for (const [type, method] of Object.entries(listeners)) el.addEventListener(type, (event) => page[method](event));
  model.on("change:drawing", () => page.paint(...model.get("drawing")));
  model.on("msg:custom", (message, buffers) => page.answered(message, buffers));
  page.paint(...model.get("drawing"));
  const stopWatching = watchStores(el, () => page.greet());
  const leaveRoom = watchRoom(page);
  page.greet();
  return () => (page.timers.forEach(clearTimeout), stopWatching(), leaveRoom());
}

export default { render };
