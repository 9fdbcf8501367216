// Plays a seat at random, and notes when it clicked and when each move was painted.
(thinkMs) => {
  const log = (window.benchmark = { clicks: {}, painted: [], isPlaying: true });
  const ply = () => Number(document.querySelector("#room").dataset.ply);
  let shown = ply();
  new MutationObserver(() => {
    if (ply() === shown) return;
    const now = (shown = ply());
    requestAnimationFrame(() => setTimeout(() => log.painted.push([now, Date.now()])));
  }).observe(document.querySelector("#room"), { attributeFilter: ["data-ply"] });
  const think = () => setTimeout(move, thinkMs * (0.5 + Math.random()));
  function move() {
    const moves = document.querySelectorAll("[data-move]");
    if (moves.length) {
      log.clicks[ply() + 1] ??= Date.now();
      moves[Math.floor(Math.random() * moves.length)].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    if (log.isPlaying) think();
  }
  think();
};
