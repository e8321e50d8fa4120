// The lessons beside the editor, and their checks.

import { api, byId, LAB, messageOf, whileBusy } from "./api.js";
import { button, fill, grouped, html } from "./dom.js";
import { memory } from "./storage.js";

/** @import { Bench } from "./workbench.js" */

const places = memory("sessionStorage");
const PLACE = `lesson-${LAB}`;
const menu = /** @type {HTMLSelectElement} */ (byId("lesson-menu"));
const lessons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".lesson")]);

/** @param {number} index */
function showLesson(index) {
  menu.selectedIndex = index;
  for (const [at, lesson] of lessons.entries()) lesson.hidden = at !== index;
  byId("lessons").scrollTop = 0;
  places.set(PLACE, index);
}

/**
 * @param {number} index
 * @param {Bench} bench
 */
async function check(index, bench) {
  const [code, matches] = [bench.files.text(), Number(lessons[index].dataset.matches)];
  const place = /** @type {HTMLElement} */ (lessons[index].querySelector(".checked"));
  let answer = { count: { played: 0, reached: 0 }, done: null, problem: null };
  while (answer.done === null) {
    fill(
      place,
      html("progress", {
        max: matches,
        value: answer.count.played,
        "aria-label": "Matches played",
      }),
    );
    answer = await api("POST", `${LAB}/lessons/${index + 1}/check`, {
      code,
      count: answer.count,
    }).catch((error) => ({ problem: { message: messageOf(error) } }));
  }
  bench.showProblem(answer.problem);
  const goOn = () => {
    showLesson(index + 1);
    menu.focus();
  };
  const next =
    index + 1 < lessons.length
      ? button("button", goOn, "Next lesson")
      : "That was the last lesson. Press Grade, and then Hand in.";
  const { played = 0, reached = 0 } = answer.count ?? {};
  const why = answer.problem
    ? "The message under your code says why."
    : `It did that in ${grouped(reached)} of the first ${grouped(played)}, which is too few.`;
  fill(
    place,
    answer.done
      ? html("p", "notice good row", html("b", {}, "Done."), next)
      : html("p", "notice", html("b", {}, "Not yet. "), why),
  );
  bench.noteResultOf(place, code);
  place.scrollIntoView({ block: "nearest" });
}

/** @param {Bench} bench */
export function setUpLessons(bench) {
  menu.addEventListener("change", () => showLesson(menu.selectedIndex));
  for (const [index, lesson] of lessons.entries()) {
    const start = /** @type {HTMLElement} */ (lesson.querySelector(".check button"));
    start.addEventListener("click", () => whileBusy(start, () => check(index, bench)));
    for (const code of lesson.querySelectorAll("pre code")) {
      const text = code.textContent ?? "";
      const use = button("button", () => bench.files.writeMain(text), "Put this in the editor");
      if (/^import /m.test(text))
        code.parentElement?.after(
          html("p", "row", use, html("span", "quiet", "Ctrl+Z there brings your own text back.")),
        );
    }
  }
  showLesson(Math.min(places.get(PLACE) ?? 0, lessons.length - 1));
}
