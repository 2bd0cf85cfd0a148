// The page and the canvas around a game.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { open, patience, phone, withExample } = require("./browser.cjs");

const status = "#cocos-gles-status";

// Serves `html` as the page of the `outlines` example.
const ownPage = (html) => (page) =>
  page.route("**/outlines.html", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<!doctype html><link rel=icon href=data:,><body>${html}
        <script type=module>import start from "./outlines.js"; start();</script>`,
    }));

async function waitForText(page, text) {
  await page.locator(status, { hasText: text }).waitFor({ state: "visible" });
}

test("the canvas has a stencil and the device's pixels, and follows a rotation", patience, () =>
  withExample("outlines", phone, async (page, probe) => {
    const { stencil, antialias, alpha } = await probe("attributes");
    assert.deepEqual({ stencil, antialias, alpha }, { stencil: true, antialias: false, alpha: true });
    assert.deepEqual(await probe("size"), [1280, 720]);
    await page.setViewportSize({ width: 360, height: 640 });
    await probe("play", 3, 0);
    assert.deepEqual(await probe("size"), [720, 1280]);
  }));

for (const [attributes, size, sizeWhenNarrow = size] of [
  ["width=200 height=100", [400, 200]],
  ["", [2560, 1440]],
  ["width=200 height=100 style='width: 50vw'", [640, 320], [400, 200]],
  ["width=200 height=100 style='height: 50px'", [200, 100]],
]) {
  const prepare = ownPage(`<canvas id=cocos-gles ${attributes}></canvas>`);
  test(`a page's own <canvas ${attributes}> keeps its size`, patience, () =>
    withExample("outlines", { ...phone, prepare }, async (page, probe) => {
      await probe("play", 3, 0);
      assert.deepEqual(await probe("size"), size);
      await page.setViewportSize({ width: 400, height: 360 });
      await probe("play", 3, 0);
      assert.deepEqual(await probe("size"), sizeWhenNarrow);
    }));
}

test("the browser keeps its own keys, and the game's do not scroll the page", patience, () =>
  withExample("outlines", { viewport: phone.viewport }, async (page) => {
    await page.evaluate(() => addEventListener("keydown", (event) => (window.swallowed = event.defaultPrevented)));
    const keys = { F5: false, ArrowDown: true, "Control+r": false, "Meta+l": false, Space: true, f: true, Tab: false };
    for (const [key, swallowed] of Object.entries(keys)) {
      await page.keyboard.press(key);
      assert.equal(await page.evaluate("swallowed"), swallowed, key);
    }
  }));

test("a slow load says so until the first frame", patience, async () => {
  let release;
  const held = new Promise((done) => (release = done));
  const prepare = (page) => page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  const { page, complaints } = await open("outlines", { viewport: phone.viewport, prepare });
  await waitForText(page, "Loading");
  release();
  await page.locator(status).waitFor({ state: "hidden" });
  assert.deepEqual(complaints, []);
  await page.close();
});

for (const file of ["outlines.js", "outlines_bg.wasm"]) {
  test(`a failed load of ${file} is shown`, patience, async () => {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    const { page } = await open("outlines", { prepare });
    await waitForText(page, new RegExp(`could not be loaded[^]*${file}`));
    await page.close();
  });
}

test("a lack of WebGL is shown, even in a page that has no place for it", patience, async () => {
  for (const serve of [() => {}, ownPage("<canvas id=cocos-gles></canvas>"), ownPage("")]) {
    const prepare = async (page) => {
      await serve(page);
      await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    };
    const { page, complaints } = await open("outlines", { prepare });
    await waitForText(page, "this browser offers no WebGL");
    assert.match(complaints.join(), /this browser offers no WebGL/);
    await page.close();
  }
});
