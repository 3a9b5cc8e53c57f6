// As much of WASI as lets the C library print, tell the time, and read the game's files. They are
// under filesystem/, as on the desktop. Every other call fails with ENOSYS.
import { bytesAt, textAt, wordsAt } from "./memory.js";

const [EBADF, EINVAL, ENOENT, ENOSYS, EROFS] = [8, 28, 44, 52, 69];
const [CHARACTER_DEVICE, DIRECTORY, REGULAR_FILE] = [2, 3, 4];
const ROOT = 3; // the descriptor of the one folder, after those of the standard streams
const RIGHT_TO_WRITE = 1n << 6n;
const RIGHTS_TO_SEEK = (1n << 2n) | (1n << 5n);

/** Thrown when the program calls `exit`, or returns from `main`. */
export class Exit extends Error {}

function put64(address, value) {
  new BigUint64Array(bytesAt(0).buffer, address, 1)[0] = BigInt(value);
}

function putWords(...pairs) {
  for (const [address, value] of pairs) wordsAt(address, 1)[0] = value;
  return 0;
}

function* buffersAt(address, count) {
  for (let i = 0; i < count; i++) yield bytesAt(...wordsAt(address + 8 * i, 2));
}

function putStatus(address, data) {
  if (!data) return ENOENT;
  bytesAt(address, 64).fill(0)[16] = REGULAR_FILE;
  put64(address + 32, data.length);
  return 0;
}

/** `files` maps paths within filesystem/ to bytes, and `print` takes each line of output. */
export function wasiImports(files, print) {
  const opened = new Map();
  const output = new TextDecoder();
  let lastDescriptor = ROOT;
  let unfinishedLine = "";
  const find = (path, length) =>
    files.get(/^(?:\.\/)*filesystem\/(.*)/s.exec(textAt(path, length))?.[1]);
  const onFile =
    (call) =>
    (descriptor, ...rest) =>
      opened.has(descriptor) ? call(opened.get(descriptor), ...rest) : EBADF;

  const calls = {
    args_get: () => 0,
    args_sizes_get: (count, size) => putWords([count, 0], [size, 0]),
    environ_get: () => 0,
    environ_sizes_get: (count, size) => putWords([count, 0], [size, 0]),
    clock_time_get(clock, _precision, time) {
      put64(time, Math.round(1e6 * (clock === 0 ? Date.now() : performance.now())));
      return 0;
    },
    random_get(address, length) {
      crypto.getRandomValues(bytesAt(address, length));
      return 0;
    },
    proc_exit(status) {
      throw new Exit(status);
    },
    fd_prestat_get: (descriptor, status) =>
      descriptor === ROOT ? putWords([status, 0], [status + 4, 1]) : EBADF,
    fd_prestat_dir_name(_descriptor, name) {
      bytesAt(name, 1)[0] = "/".charCodeAt(0);
      return 0;
    },
    // A stream that cannot seek counts as a terminal, so `printf` passes on each line at once.
    fd_fdstat_get(descriptor, status) {
      const type = [CHARACTER_DEVICE, DIRECTORY, REGULAR_FILE][1 + Math.sign(descriptor - ROOT)];
      bytesAt(status, 24).fill(255).fill(0, 0, 8)[0] = type;
      if (type === CHARACTER_DEVICE) put64(status + 8, ~RIGHTS_TO_SEEK);
      return 0;
    },
    path_open(_folder, _lookup, path, length, _how, rights, _inherited, _flags, descriptor) {
      const data = find(path, length);
      if (rights & RIGHT_TO_WRITE) return EROFS;
      if (!data) return ENOENT;
      opened.set(++lastDescriptor, { data, at: 0 });
      return putWords([descriptor, lastDescriptor]);
    },
    path_filestat_get: (_folder, _lookup, path, length, status) =>
      putStatus(status, find(path, length)),
    fd_filestat_get: onFile((file, status) => putStatus(status, file.data)),
    fd_close: (descriptor) => (opened.delete(descriptor) ? 0 : EBADF),
    fd_seek: onFile((file, offset, whence, position) => {
      const at = [0, file.at, file.data.length][whence] + Number(offset);
      if (!(at >= 0)) return EINVAL;
      file.at = at;
      put64(position, at);
      return 0;
    }),
    fd_tell: (descriptor, position) => calls.fd_seek(descriptor, 0, 1, position),
    fd_read: onFile((file, buffers, count, total) => {
      const start = file.at;
      for (const buffer of buffersAt(buffers, count)) {
        const part = file.data.subarray(file.at, file.at + buffer.length);
        buffer.set(part);
        file.at += part.length;
      }
      return putWords([total, file.at - start]);
    }),
    fd_write(descriptor, buffers, count, total) {
      if (descriptor >= ROOT) return EBADF;
      let length = 0;
      for (const buffer of buffersAt(buffers, count)) {
        unfinishedLine += output.decode(buffer, { stream: true });
        length += buffer.length;
      }
      const lines = unfinishedLine.split("\n");
      unfinishedLine = lines.pop();
      for (const line of lines) print(line);
      return putWords([total, length]);
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[name] ?? (() => ENOSYS) });
}
