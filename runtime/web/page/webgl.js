// OpenGL ES 2, as gl/api.h declares it, in terms of WebGL.
import { bytesAt, floatsAt, textAt, wordsAt } from "./memory.js";

let gl;

/** Says whether there is WebGL. The stencil buffer only serves to bring 24 bits of depth with it. */
export function openWebgl(canvas) {
  gl = canvas.getContext("webgl", { alpha: false, antialias: false, stencil: true });
  return gl !== null;
}

export const isContextLost = () => gl?.isContextLost();

export function webglImports() {
  // OpenGL names its objects by numbers, and WebGL does not.
  const objects = new Map();
  let lastName = 0;
  const object = (name) => objects.get(name) ?? null;
  const register = (created) => {
    objects.set(++lastName, created);
    return lastName;
  };
  const release = (method) => (name) => {
    gl[method](object(name));
    objects.delete(name);
  };
  const generate = (method) => (count, names) => {
    wordsAt(names, count).set(Array.from({ length: count }, () => register(gl[method]())));
  };
  const releaseAll = (method) => (count, names) => wordsAt(names, count).forEach(release(method));

  const adapted = {
    AttachShader: (program, shader) => gl.attachShader(object(program), object(shader)),
    BindAttribLocation: (program, index, name) =>
      gl.bindAttribLocation(object(program), index, textAt(name)),
    BindBuffer: (target, buffer) => gl.bindBuffer(target, object(buffer)),
    BindTexture: (target, texture) => gl.bindTexture(target, object(texture)),
    BufferData: (target, size, data, usage) => gl.bufferData(target, bytesAt(data, size), usage),
    CompileShader: (shader) => gl.compileShader(object(shader)),
    CreateProgram: () => register(gl.createProgram()),
    CreateShader: (type) => register(gl.createShader(type)),
    DeleteBuffers: releaseAll("deleteBuffer"),
    DeleteProgram: release("deleteProgram"),
    DeleteShader: release("deleteShader"),
    DeleteTextures: releaseAll("deleteTexture"),
    GenBuffers: generate("createBuffer"),
    GenTextures: generate("createTexture"),
    GetProgramiv: (program, name, result) =>
      wordsAt(result, 1).set([gl.getProgramParameter(object(program), name)]),
    GetUniformLocation: (program, name) =>
      register(gl.getUniformLocation(object(program), textAt(name))),
    LinkProgram: (program) => gl.linkProgram(object(program)),
    ReadPixels: (x, y, width, height, format, type, pixels) =>
      gl.readPixels(x, y, width, height, format, type, bytesAt(pixels, 4 * width * height)),
    ShaderSource: (shader, count, parts) =>
      gl.shaderSource(object(shader), Array.from(wordsAt(parts, count), (p) => textAt(p)).join("")),
    TexImage2D: (target, level, stored, width, height, border, format, type, pixels) => {
      const data = bytesAt(pixels, 4 * width * height);
      gl.texImage2D(target, level, stored, width, height, border, format, type, data);
    },
    Uniform1i: (location, value) => gl.uniform1i(object(location), value),
    Uniform4fv: (location, count, values) =>
      gl.uniform4fv(object(location), floatsAt(values, 4 * count)),
    UseProgram: (program) => gl.useProgram(object(program)),
  };
  // The rest take only numbers, and differ from WebGL's by a capital letter.
  const direct = (name) => {
    const method = name[0].toLowerCase() + name.slice(1);
    return (...numbers) => gl[method](...numbers);
  };
  return new Proxy(adapted, { get: (_, name) => adapted[name] ?? direct(name) });
}
