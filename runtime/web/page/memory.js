// The player's memory, as JavaScript sees it. Views go stale when it grows, so none is kept.

let memory;

export function attachMemory(exported) {
  memory = exported;
}

export const bytesAt = (address, length) => new Uint8Array(memory.buffer, address, length);
export const floatsAt = (address, length) => new Float32Array(memory.buffer, address, length);
export const wordsAt = (address, length) => new Uint32Array(memory.buffer, address, length);

const utf8 = new TextDecoder();

/** Reads `length` bytes of text, or with no length, a C string. */
export function textAt(address, length = bytesAt(address).indexOf(0)) {
  return utf8.decode(bytesAt(address, length));
}
