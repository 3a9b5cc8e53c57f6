// What the page shows round the picture: the title card, its messages, and the buttons.

export const element = (id) => document.getElementById(id);
export const shown = document.body.dataset;
export const isPlaying = () => shown.state === "playing";
export const isWaiting = () => shown.state === "ready" || shown.state === "paused";

/** Enters one of the states that style.css lists. */
export function show(state, message = "") {
  shown.state = state;
  element("message").textContent = message;
  element("play").textContent = state === "paused" ? "Resume" : "Play";
  if (state === "playing")
    document.activeElement?.blur(); // or Space would press a button
  else document.exitPointerLock?.();
}

export function play() {
  if (isWaiting() && !document.hidden) show("playing");
}

export function pause() {
  if (isPlaying()) show("paused");
}

/** The first reason stands, since later ones follow from it. */
export function stop(reason) {
  if (shown.state !== "stopped") show("stopped", reason);
}

element("play").addEventListener("click", play);
element("pause").addEventListener("click", pause);
document.addEventListener("visibilitychange", pause);
addEventListener("blur", pause);

element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", (event) => {
  event.currentTarget.blur();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
