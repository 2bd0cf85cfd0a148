// Runs in each page before the page's own scripts, to watch an example from outside.

const live = new Set();
for (const kind of ["Buffer", "Framebuffer", "Program", "Renderbuffer", "Shader", "Texture"]) {
  const webgl = WebGLRenderingContext.prototype;
  const [create, remove] = [webgl[`create${kind}`], webgl[`delete${kind}`]];
  webgl[`create${kind}`] = function (...args) {
    const object = create.apply(this, args);
    live.add(object);
    return object;
  };
  webgl[`delete${kind}`] = function (object) {
    live.delete(object);
    remove.call(this, object);
  };
}

// Time passes only in `play`, so that two pictures can be compared.
let now = 0;
performance.now = () => now;

const canvas = () => document.querySelector("canvas");
const webgl = () => canvas().getContext("webgl");
const event = (name) => new Promise((done) => canvas().addEventListener(name, done, { once: true }));

const nextFrame = () => new Promise(requestAnimationFrame);

// A frame stays readable after the browser has shown it.
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
  return getContext.call(this, kind, { ...attributes, preserveDrawingBuffer: true });
};

// Every frame clears something.
let clears = 0;
const { clear } = WebGLRenderingContext.prototype;
WebGLRenderingContext.prototype.clear = function (mask) {
  clears++;
  clear.call(this, mask);
};
async function nextDrawing() {
  for (const before = clears; clears === before; ) await nextFrame();
}

window.probe = {
  liveObjects: () => live.size,
  attributes: () => webgl().getContextAttributes(),
  size: () => [canvas().width, canvas().height],

  async play(frames, milliseconds = 1000 / 60) {
    for (let frame = 0; frame < frames; frame++) {
      now += milliseconds;
      await nextFrame();
    }
  },

  async pixels() {
    await nextDrawing();
    const copy = new OffscreenCanvas(...this.size()).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas(), 0, 0);
    return copy.getImageData(0, 0, ...this.size());
  },

  // How many different colours the canvas has.
  async colors() {
    return new Set(new Uint32Array((await this.pixels()).data.buffer)).size;
  },

  async remember() {
    this.remembered = (await this.pixels()).data;
  },

  // The most that any channel has changed since `remember`.
  async largestChange() {
    const [before, after] = [this.remembered, (await this.pixels()).data];
    return after.reduce((most, value, at) => Math.max(most, Math.abs(value - before[at])), 0);
  },

  // How many pixels are exactly `color`, within a rectangle given in shares of the canvas.
  async count([r, g, b], [left, top, right, bottom] = [0, 0, 1, 1]) {
    const { data, width, height } = await this.pixels();
    let count = 0;
    for (let y = Math.round(top * height); y < bottom * height; y++) {
      for (let x = Math.round(left * width); x < right * width; x++) {
        const at = 4 * (y * width + x);
        count += data[at] === r && data[at + 1] === g && data[at + 2] === b;
      }
    }
    return count;
  },

  // Takes the context for some frames, in which an hour passes, and gives it back.
  async loseContext(frames) {
    const extension = webgl().getExtension("WEBGL_lose_context");
    const lost = event("webglcontextlost");
    extension.loseContext();
    await lost;
    live.clear();
    await this.play(frames, 3600e3);
    // A context may be restored only after the loss's listeners have all returned.
    await new Promise((done) => setTimeout(done));
    const restored = event("webglcontextrestored");
    extension.restoreContext();
    await restored;
    // The game waits a moment between its tries.
    now += 1000;
  },
};
