// The controller on a touch screen. Each button stands for a key, the stick for a gamepad's, and a
// drag anywhere else for the mouse.
import { element, isPlaying, shown } from "./card.js";
import { held, press, touchStick, travel } from "./input.js";

const DRAG_GAIN = 2.5; // a thumb has less room than a mouse

/** By pointer: what its moving does, and its lifting. */
const fingers = new Map();

function holdButton(button) {
  press(button.dataset.key);
  button.classList.add("down");
  const lift = () => {
    held.delete(button.dataset.key);
    button.classList.remove("down");
  };
  return { lift };
}

function holdStick(stick) {
  const tilt = (x, y) => {
    const length = Math.max(1, Math.hypot(x, y));
    touchStick.splice(0, 2, x / length, y / length);
    stick.style.setProperty("--x", touchStick[0]);
    stick.style.setProperty("--y", touchStick[1]);
  };
  const move = ({ clientX, clientY }) => {
    const { x, y, width } = stick.getBoundingClientRect();
    const reach = 0.35 * width;
    tilt((clientX - x - width / 2) / reach, (clientY - y - width / 2) / reach);
  };
  return { move, lift: () => tilt(0, 0) };
}

function drag(start) {
  let last = start;
  const move = (event) => {
    travel[0] += DRAG_GAIN * (event.clientX - last.clientX);
    travel[1] += DRAG_GAIN * (event.clientY - last.clientY);
    last = event;
  };
  return { move };
}

function take(event) {
  if (event.target.dataset.key) return holdButton(event.target);
  return event.target === element("stick") ? holdStick(event.target) : drag(event);
}

if (matchMedia("(pointer: coarse)").matches) shown.device = "touch";

addEventListener("pointerdown", (event) => {
  shown.device = event.pointerType === "mouse" ? "keyboard" : "touch";
  if (shown.device !== "touch" || !isPlaying()) return;
  fingers.set(event.pointerId, take(event));
  fingers.get(event.pointerId).move?.(event);
});
addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move?.(event));
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => {
    fingers.get(event.pointerId)?.lift?.();
    fingers.delete(event.pointerId);
  });
}
