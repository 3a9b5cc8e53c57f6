// The keyboard, the mouse and gamepads. What each control does is up to core/game/bindings.c.
import { isPlaying, isWaiting, pause, play, shown } from "./card.js";
import { floatsAt, textAt, wordsAt } from "./memory.js";

/** Keys go by their `code`, and the mouse's buttons by "Mouse0" and "Mouse2". */
export const held = new Set();
/** What has gone down since the game last asked, so that it misses no tap. */
const tapped = new Set();
/** The keys that the game asks about. The browser keeps the rest. */
const bound = new Set();
/** In pixels, rightward and downward, since the game last asked. */
export const travel = [0, 0];
export const touchStick = [0, 0];

export function press(code) {
  held.add(code);
  tapped.add(code);
}

export function releaseInput() {
  held.clear();
  tapped.clear();
  travel.fill(0);
  touchStick.fill(0);
}

function gamepads() {
  try {
    return navigator.getGamepads().filter(Boolean);
  } catch {
    return []; // a frame may be forbidden them
  }
}

/** A gamepad has no events for its buttons, so this is called for each frame of the display. */
export function watchGamepads() {
  if (!gamepads().some((pad) => pad.buttons.some((button) => button.pressed))) return;
  shown.device = "gamepad";
  play();
}

const isDown = (code) => tapped.delete(code) || held.has(code);

export const inputImports = {
  key(name) {
    const code = textAt(name);
    bound.add(code);
    return isDown(code);
  },
  read_devices(sticks, mouseTravel, gamepadButtons, mouseButtons) {
    const pads = gamepads();
    const tilt = (axis) => pads.reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0);
    const bits = (pad) => pad.buttons.reduce((sum, button, i) => sum | (button.pressed << i), 0);
    floatsAt(sticks, 4).set([tilt(0) + touchStick[0], tilt(1) + touchStick[1], tilt(2), tilt(3)]);
    floatsAt(mouseTravel, 2).set(travel);
    wordsAt(gamepadButtons, 1)[0] = pads.reduce((sum, pad) => sum | bits(pad), 0);
    wordsAt(mouseButtons, 1)[0] = isDown("Mouse0") | (isDown("Mouse2") << 1);
    travel.fill(0);
  },
};

addEventListener("gamepadconnected", () => {
  shown.device = "gamepad";
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  shown.device = "keyboard";
  if (event.code === "Escape") return pause();
  const isForButtons = event.code === "Tab" || event.target.matches("nav button");
  if (!bound.has(event.code) || (isWaiting() && isForButtons)) return;
  play();
  if (!isPlaying()) return;
  event.preventDefault();
  press(event.code);
});
addEventListener("keyup", (event) => held.delete(event.code));

// Where the pointer cannot be locked, as in a sandboxed frame, dragging looks round.
addEventListener("click", (event) => {
  if (event.target.closest("nav") || document.pointerLockElement) return;
  play();
  if (isPlaying() && shown.device !== "touch") document.body.requestPointerLock()?.catch(() => {});
});
document.addEventListener("pointerlockchange", () => {
  if (!document.body.classList.toggle("locked", Boolean(document.pointerLockElement))) pause();
});
addEventListener("mousemove", (event) => {
  if (!isPlaying() || !(document.pointerLockElement || event.buttons)) return;
  travel[0] += event.movementX;
  travel[1] += event.movementY;
});
addEventListener("mousedown", (event) => {
  if (document.pointerLockElement) press(`Mouse${event.button}`);
});
addEventListener("mouseup", (event) => held.delete(`Mouse${event.button}`));
addEventListener("contextmenu", (event) => {
  if (isPlaying()) event.preventDefault();
});
