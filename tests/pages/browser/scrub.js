// A benchmark: how long viewer pages take to show a tick while the timeline is dragged.
// Usage: node scrub.js CHROMIUM PAGE...

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const FRAMES = 600;

/**
 * Runs in the page. Jumps to a new tick in every frame, and gives the milliseconds between frames.
 * @param {number} frames
 */
async function drag(frames) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
  /** @type {() => Promise<number>} */
  const nextFrame = () => new Promise(requestAnimationFrame);
  const gaps = [];
  let before = await nextFrame();
  for (let frame = 0; frame < frames; frame++) {
    slider.value = `${(frame * 37) % Number(slider.max)}`;
    slider.dispatchEvent(new Event("input"));
    const now = await nextFrame();
    gaps.push(now - before);
    before = now;
  }
  return gaps;
}

const [executablePath, ...files] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
for (const file of files) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(pathToFileURL(file).href);
  const gaps = await page.evaluate(drag, FRAMES);
  const rate = (1000 * FRAMES) / gaps.reduce((sum, gap) => sum + gap);
  const longest = Math.max(...gaps);
  console.log(`${file}: ${rate.toFixed(1)} frames a second, the longest ${longest.toFixed(0)} ms`);
  await page.close();
}
await browser.close();
