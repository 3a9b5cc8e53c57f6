// Keeps the save chip's bytes in local storage, in Base64, under a key for each game.
import { bytesAt } from "./memory.js";

const saveKey = (game) => `liminal64 save ${(game >>> 0).toString(16).padStart(8, "0")}`;

/** A browser refuses storage by throwing: in some frames, in private windows, or when it is full. */
function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

export const storageImports = {
  read_save(game, address, size) {
    const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return succeeds(() => {
      const text = localStorage.getItem(saveKey(game)) ?? "";
      succeeds(() => bytesAt(address, size).set(decode(text))); // or else the chip is blank
    });
  },
  write_save(game, address, size) {
    const text = btoa(String.fromCharCode(...bytesAt(address, size)));
    return succeeds(() => localStorage.setItem(saveKey(game), text));
  },
};
