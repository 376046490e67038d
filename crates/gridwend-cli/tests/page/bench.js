// Times the page in the browser: dragging the goal on 512x512, and zooming and panning on 2048x2048.

import { openPage, pixelOf, startBrowser, startServer } from "./harness.js";

const MOVES = 30;

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
try {
  const page = await openPage(browser, server.address);
  await page.uncheck("[name=split]");
  await page.evaluate(installTimer);
  for (const kind of ["rooms", "backtracker"]) {
    await generate(page, kind, 512);
    for (const algorithm of ["astar", "bfs"]) {
      await choose(page, algorithm);
      report(`drag on 512x512 ${kind}, ${algorithm}`, await dragGoal(page));
    }
    await choose(page, "astar");
    await generate(page, kind, 2048);
    report(`zoom on 2048x2048 ${kind}`, await zoom(page));
    report(`pan on 2048x2048 ${kind}`, await pan(page));
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

/**
 * Runs in the page. A drag is timed from the pointer's event to the pixels of the new path; a move
 * of the view, from the start of its frame to its pixels. Reading a pixel forces them to be drawn.
 */
function installTimer() {
  const context = document.querySelector("canvas").getContext("2d");
  const { reset } = context;
  let [moved, drawing] = [0, 0];
  Object.assign(window, { drags: [], draws: [] });
  addEventListener(
    "pointermove",
    () => {
      moved = performance.now();
    },
    true,
  );
  // A frame begins by resetting a canvas: the visible one, or the one kept behind it.
  CanvasRenderingContext2D.prototype.reset = function () {
    reset.call(this);
    if (drawing > 0) return;
    drawing = performance.now();
    queueMicrotask(() => {
      context.getImageData(0, 0, 1, 1);
      window.drags.push(performance.now() - moved);
      window.draws.push(performance.now() - drawing);
      drawing = 0;
      window.drawn?.();
    });
  };
}

/** Does something, and waits for the drawing that it causes, if it causes one. */
async function drawing(page, action) {
  await page.evaluate(() => {
    window.next = new Promise((resolve) => {
      window.drawn = resolve;
      setTimeout(resolve, 1000);
    });
  });
  await action();
  await page.evaluate(() => window.next);
}

async function timings(page, list, move) {
  await page.evaluate((list) => window[list].splice(0), list);
  for (let count = 1; count <= MOVES; count++) await drawing(page, () => move(count));
  return page.evaluate((list) => window[list], list);
}

async function generate(page, kind, side) {
  await page.click("#new");
  await page.selectOption("[name=kind]", kind);
  await page.fill("[name=rows]", String(side));
  await page.fill("[name=cols]", String(side));
  await page.fill("[name=seed]", "1");
  await page.click("#generator [type=submit]");
  await page.locator("#reading", { hasText: `${side} ×` }).waitFor();
  await page.locator(".story", { hasText: "Found" }).first().waitFor();
}

function choose(page, algorithm) {
  return drawing(page, () => page.locator(".algorithm").first().selectOption(algorithm));
}

async function dragGoal(page) {
  const [x, y] = await pixelOf(page, [512, 512], [509, 509]);
  await page.mouse.move(x, y);
  await drawing(page, () => page.mouse.down());
  const times = await timings(page, "drags", (count) =>
    page.mouse.move(x - count * 3, y - count * 2),
  );
  await drawing(page, () => page.mouse.up());
  await drawing(page, () => page.click("#undo"));
  await page.waitForTimeout(300);
  return times;
}

async function zoom(page) {
  await page.mouse.move(700, 400);
  return timings(page, "draws", () => page.mouse.wheel(0, -40));
}

async function pan(page) {
  await page.mouse.down({ button: "right" });
  const times = await timings(page, "draws", (count) =>
    page.mouse.move(700 - count * 12, 400 - count * 5),
  );
  await page.mouse.up({ button: "right" });
  return times;
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, high] = [0.5, 0.9].map((share) =>
    sorted[Math.floor(share * sorted.length)].toFixed(1),
  );
  console.log(`${name.padEnd(38)} median ${median} ms, 90% within ${high} ms`);
}
