// Shrinks the text of a slide's part until all of it shows. Nobody scrolls a projector.

import { styled } from "../dom.js";

const FIT_STEP = 0.94;
/** Below this, a word is broken rather than made smaller still. */
const MIN_UNBROKEN_FIT = 0.6;
const MIN_FIT = 0.3;

/**
 * Sets `--fit`, by which the box scales its font. The box's own size must not depend on it.
 * @param {HTMLElement} box
 * @returns {() => void} To be called when its content changes.
 */
export function keepFitted(box) {
  const refit = () => {
    for (let fit = 1; fit > MIN_FIT; fit *= FIT_STEP) {
      styled(box, { fit }).classList.toggle("tight", fit < MIN_UNBROKEN_FIT);
      if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
    }
  };
  new ResizeObserver(refit).observe(box, { box: "border-box" });
  return refit;
}
