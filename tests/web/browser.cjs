// WebGL 1 in headless Chromium. `.ci/web` builds the site and runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const site = process.env.SITE;
const files = fs
  .readdirSync(site, { recursive: true })
  .filter((name) => fs.statSync(path.join(site, name)).isFile());
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = http.createServer((request, response) => {
  const name = decodeURIComponent(request.url.slice(1));
  if (!files.includes(name)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream" });
  fs.createReadStream(path.join(site, name)).pipe(response);
});
let browser;

before(async () => {
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server.close();
});

// Chromium's remarks on what a test does on purpose. Every GL error is another warning.
const expectedWarning = /CONTEXT_LOST_WEBGL: loseContext|GPU stall due to ReadPixels/;

async function open(name, device) {
  const page = await browser.newPage({ hasTouch: true, ...device });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    const serious = ["error", "warning"].includes(message.type());
    if (serious && !expectedWarning.test(message.text())) complaints.push(message.text());
  });
  await page.addInitScript({ path: path.join(__dirname, "probe.js") });
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}.html`);
  return { page, complaints };
}

// Runs `use` on an example that has drawn, and fails if the console has anything to say.
async function withExample(name, device, use) {
  const { page, complaints } = await open(name, device);
  const probe = (method, ...args) =>
    page.evaluate(([method, args]) => window.probe[method](...args), [method, args]);
  try {
    while (!complaints.length && !(await probe("liveObjects"))) await probe("play", 1, 0);
    await use(page, probe);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

const patience = { timeout: 900e3 };

test("scenes match their pictures", patience, async (t) => {
  const { page, complaints } = await open("web_scenes");
  const inputs = files.filter((name) => name.startsWith("reference/"));
  await page.evaluate(async (inputs) => {
    const module = await import("./web_scenes.js");
    while (!window.scenes) {
      // The page's own script is still starting the module.
      await new Promise(requestAnimationFrame);
      try {
        window.scenes = new module.Scenes();
      } catch {}
    }
    for (const name of inputs) {
      scenes.add_file(name, new Uint8Array(await (await fetch(name)).arrayBuffer()));
    }
  }, inputs);

  const stems = inputs.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -5));
  assert.ok(stems.some((stem) => stem.includes("/core/")));
  assert.ok(stems.some((stem) => stem.includes("/exact_outline/")));
  for (const stem of stems) {
    for (const small of [false, true]) {
      await t.test(small ? `${stem}, as a small GPU` : stem, async (t) => {
        t.diagnostic(await page.evaluate(([stem, small]) => scenes.check(stem, small), [stem, small]));
        assert.deepEqual(complaints.splice(0), []);
      });
    }
  }
  await page.close();
  assert.deepEqual(complaints, []);
});

// The `outlines` example's selection colour, and its first unit in shares of the canvas.
const selected = [110, 255, 150];
const unit = { around: [0.6, 0.55, 0.73, 0.85], at: [0.675, 0.72] };
const phone = { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 };

test("a touch selects a unit", patience, () =>
  withExample("outlines", phone, async (page, probe) => {
    assert.equal(await probe("count", selected, unit.around), 0);
    await page.touchscreen.tap(unit.at[0] * 640, unit.at[1] * 360);
    assert.ok((await probe("count", selected, unit.around)) > 500);
  }));

test("the canvas has a stencil and the device's pixels, and follows a rotation", patience, () =>
  withExample("outlines", phone, async (page, probe) => {
    const { stencil, antialias, alpha } = await probe("attributes");
    assert.deepEqual({ stencil, antialias, alpha }, { stencil: true, antialias: false, alpha: false });
    assert.deepEqual(await probe("size"), [1280, 720]);
    await page.setViewportSize({ width: 360, height: 640 });
    await probe("play", 3, 0);
    assert.deepEqual(await probe("size"), [720, 1280]);
    // The design is a band across the middle now.
    assert.ok((await probe("count", selected, [0, 0.5, 1, 0.66])) > 100);
    assert.equal(await probe("count", selected, [0, 0.66, 1, 1]), 0);
  }));

test("keys reach the game, and the game sets the title", patience, () =>
  withExample("outlines", phone, async (page, probe) => {
    await page.keyboard.press("ArrowUp");
    await probe("play", 2, 0);
    assert.match(await page.title(), /width 7/);
  }));

test("an error reaches the console", patience, async () => {
  const { page, complaints } = await open("index");
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const reported = page.waitForEvent("console", (message) => message.type() === "error");
  await page.click("text=outlines");
  await reported;
  assert.match(complaints.join(), /this browser offers no WebGL/);
  await page.close();
});

// Caches may hold more than the picture needs, so the first rebuild can take fewer objects.
async function survivesLosses(probe, losses) {
  await probe("remember");
  const objectsBefore = await probe("liveObjects");
  await probe("loseContext", 0);
  assert.equal(await probe("largestChange"), 0, "the picture after the first loss");
  const objects = await probe("liveObjects");
  assert.ok(objects <= objectsBefore, `${objectsBefore} live objects became ${objects}`);

  await probe("remember");
  for (let loss = 2; loss <= losses; loss++) {
    await probe("loseContext", loss % 3);
    assert.equal(await probe("largestChange"), 0, `the picture after loss ${loss}`);
    assert.equal(await probe("liveObjects"), objects, `live objects after loss ${loss}`);
  }
}

test("every kind of outline comes back after a lost context", patience, () =>
  withExample("outlines", { viewport: phone.viewport }, (_, probe) => survivesLosses(probe, 3)));

test("the game survives a hundred lost contexts in the middle of a battle", patience, () =>
  withExample("skirmish", { viewport: { width: 960, height: 540 } }, async (page, probe) => {
    const [chosen, aroundKnight] = [[255, 245, 60], [0.43, 0.16, 0.57, 0.38]];
    await page.touchscreen.tap(480, 425);
    await probe("play", 12, 100);
    assert.equal(await page.title(), "Skirmish: wave 1");
    assert.equal(await probe("count", chosen), 0);
    await page.touchscreen.tap(480, 160);
    await probe("play", 3, 100);
    assert.ok((await probe("count", chosen, aroundKnight)) > 300);

    await probe("play", 45, 100);
    await survivesLosses(probe, 100);
    await probe("play", 3, 100);
    assert.ok((await probe("largestChange")) > 100, "the battle goes on");
  }));
