// Only in the page that Run opens: follows each new export, and keeps the player's place.
//
// A file:// page can fetch nothing, but it can load a script. So, while it is in sight, it loads
// latest.js over and over, which names the newest export. exporters/web/preview.py writes that
// file, and learns from its being read that a tab is open. A hidden tab reads nothing, so Run opens
// a new one, which takes its place over and sends it away.
import { play, stop } from "./card.js";
import { started } from "./main.js";
import { bytesAt } from "./memory.js";

const INTERVAL = 80; // milliseconds
const PLACE = `liminal64 place ${location.pathname}`;
const OWNER = `liminal64 owner ${location.pathname}`;

const { stamp, keepsPlace } = JSON.parse(document.getElementById("game").textContent).preview;
let isHandingOver = false;
let previewed;

/** Where the browser forbids storage, the player only starts afresh. */
function withStorage(action) {
  try {
    action(localStorage);
  } catch {}
}

const placeBytes = () => bytesAt(previewed.place(), previewed.place_size());

function savePlace() {
  if (previewed?.save_place()) withStorage((store) => store.setItem(PLACE, placeBytes().join()));
}

function restorePlace(store) {
  const saved = store.getItem(PLACE)?.split(",");
  if (!keepsPlace || saved?.length !== placeBytes().length) return;
  placeBytes().set(saved);
  previewed.restore_place();
}

function poll() {
  if (isHandingOver) return;
  savePlace();
  if (document.hidden) return document.addEventListener("visibilitychange", poll, { once: true });
  const script = document.createElement("script");
  script.src = `latest.js?${Date.now()}`;
  script.onload = script.onerror = () => {
    script.remove();
    isHandingOver ||= (globalThis.latestExport ?? stamp) !== stamp;
    if (isHandingOver) location.reload();
    else setTimeout(poll, INTERVAL);
  };
  document.head.append(script);
}

addEventListener("storage", (event) => {
  if (event.key !== OWNER) return;
  isHandingOver = true;
  stop("The game has moved to a newer tab.");
  close();
});

// Closing the tab, or reloading it by hand, starts the game from its beginning.
addEventListener("pagehide", () => {
  if (!isHandingOver) withStorage((store) => store.removeItem(PLACE));
  isHandingOver = true;
});

started.then((player) => {
  previewed = player;
  if (player) withStorage(restorePlace);
  withStorage((store) => store.setItem(OWNER, Math.random()));
  play();
  poll();
});
