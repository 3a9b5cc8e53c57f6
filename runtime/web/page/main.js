// Unpacks the game, starts the player, and lets it tick for each frame of the display.
import { audioImports, keepAudioFed } from "./audio.js";
import { element, isPlaying, show, shown, stop } from "./card.js";
import { inputImports, releaseInput, watchGamepads } from "./input.js";
import { attachMemory, textAt } from "./memory.js";
import { storageImports } from "./storage.js";
import { Exit, wasiImports } from "./wasi.js";
import { isContextLost, openWebgl, webglImports } from "./webgl.js";

const TOO_OLD = "This browser is too old for the game. Try a current Firefox, Chrome or Safari.";
const DAMAGED = "This file is damaged or incomplete. Download the game again.";
const NO_WEBGL =
  "This game needs WebGL, which the browser could not start. " +
  "Turn on graphics acceleration in its settings, or try another browser.";
const LOST =
  "The browser has taken the graphics away from the game. " +
  "If they do not come back in a moment, reload the page.";

/** Thrown to leave `main` without returning from it, so that its variables live on. */
class HandOver extends Error {}
/** An error whose message is for the person who plays. */
class Refusal extends Error {}

const picture = element("picture");

/** Each file is gzip in Base64, so its checksum finds any damage. */
async function unpack(text) {
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function readGame() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Refusal(TOO_OLD);
  try {
    const { player, files } = JSON.parse(element("game").textContent);
    const unpacked = files.map(async ([name, text]) => [name, await unpack(text)]);
    const [code, ...entries] = await Promise.all([unpack(player), ...unpacked]);
    return { module: await WebAssembly.compile(code), files: new Map(entries) };
  } catch {
    throw new Refusal(DAMAGED);
  }
}

const pageImports = {
  ...audioImports,
  ...inputImports,
  ...storageImports,
  open_graphics() {
    if (!openWebgl(picture)) throw new Refusal(NO_WEBGL);
  },
  set_caption(text) {
    const caption = text ? textAt(text) : "";
    if (element("caption").textContent !== caption) element("caption").textContent = caption;
  },
  alert: (message) => stop(textAt(message)),
  hand_over() {
    throw new HandOver();
  },
};

function fail(error) {
  if (error instanceof Exit) return stop("The game has ended. Reload the page to play again.");
  const message = error instanceof Refusal ? error.message : `The game crashed: ${error.message}.`;
  console.log(`@error ${message}`);
  stop(message);
}

function attempt(action) {
  try {
    action();
  } catch (error) {
    if (!isContextLost()) fail(error);
  }
}

/** The game's own time stands still unless it is being played. */
function tickForEver(player) {
  let played = 0;
  let last;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    watchGamepads();
    if (isPlaying()) {
      played += now - (last ?? now);
      attempt(() => player.tick(played));
    } else {
      releaseInput();
    }
    last = isPlaying() ? now : undefined;
  });
  document.addEventListener("visibilitychange", () => {
    last = undefined; // a hidden page gets no frames
    releaseInput();
  });
}

function surviveLostContexts(player) {
  picture.addEventListener("webglcontextlost", (event) => {
    if (shown.state === "stopped") return;
    event.preventDefault(); // which asks for it back
    stop(LOST);
  });
  picture.addEventListener("webglcontextrestored", () => {
    show("paused");
    attempt(player.restore_graphics);
  });
}

async function start() {
  const { module, files } = await readGame();
  const { exports: player } = await WebAssembly.instantiate(module, {
    page: pageImports,
    gl: webglImports(),
    wasi_snapshot_preview1: wasiImports(files, (line) => console.log(line)),
  });
  attachMemory(player.memory);
  try {
    player._start();
    throw new Exit();
  } catch (error) {
    if (!(error instanceof HandOver)) throw error;
  }
  surviveLostContexts(player);
  tickForEver(player);
  keepAudioFed(() => attempt(player.feed_audio));
  show("ready");
  return player;
}

/** Gives the functions that web/ exports once the game is ready, or nothing if it never is. */
export const started = start().catch(fail);
