// It only swaps what the program has drawn and written, and remembers what the reader did.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// What is remembered: the id of the section in view, and each answer by its scene's id.
// A browser may refuse storage, and the page then works without it.
const memory = { place: "", answers: {} };
try {
  const kept = JSON.parse(localStorage.getItem(document.body.dataset.key));
  memory.place = kept.place;
  memory.answers = { ...kept.answers };
} catch {}

function remember() {
  try {
    localStorage.setItem(document.body.dataset.key, JSON.stringify(memory));
  } catch {}
}

// A figure with its slider. A scene has one for before its answer, and one for after.
class Stage {
  constructor(element, scene, when) {
    Object.assign(this, { element, scene, when });
    this.frames = all("template", element);
    this.start = this.index = Number(element.dataset.start);
    this.slider = element.querySelector("input");
    this.slider?.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    for (const button of all("[data-step]", element)) {
      button.addEventListener("click", () => this.show(this.index + Number(button.dataset.step)));
    }
    this.show(this.start);
  }

  get frame() {
    return this.frames[this.index].dataset;
  }

  show(index) {
    if (!this.frames[index]) return;
    this.index = index;
    const [figure, findings] = this.frames[index].content.cloneNode(true).children;
    this.element.querySelector("figure").replaceWith(figure);
    this.element.querySelector(".findings").replaceChildren(...findings.childNodes);
    if (this.slider) {
      this.slider.value = index;
      this.slider.setAttribute("aria-valuetext", this.frame.label);
      this.element.querySelector(".value").textContent = this.frame.label;
    }
    this.fillNumbers();
  }

  fillNumbers() {
    for (const [name, value] of Object.entries(JSON.parse(this.frame.numbers))) {
      for (const place of all(`.${this.when}[data-number="${name}"]`, this.scene)) {
        place.textContent = value;
      }
    }
  }
}

function stageOf(scene, when) {
  const element = scene.querySelector(`.stage.${when}`);
  return element && new Stage(element, scene, when);
}

// An answer is { choice, guess }: the index of the choice taken, and the label of the guess made.
// Either may be missing. A question that is still open has no answer at all.
class Question {
  constructor(scene, asked, answered) {
    Object.assign(this, { scene, asked, answered });
    this.choices = all(".choice", scene);
    this.replies = all(".question > template", scene);
    this.feedback = scene.querySelector(".feedback");
    this.details = scene.querySelector("details");
    this.choices.forEach((button, choice) => {
      button.disabled = false;
      button.addEventListener("click", () => this.details.open || this.answer(choice));
    });
    scene.querySelector("summary").addEventListener("click", (event) => {
      event.preventDefault();
      if (this.details.open) this.record(undefined);
      else this.answer(undefined);
    });
    // A browser opens it by itself to show a word that is searched for.
    this.details.addEventListener("toggle", () => {
      if (this.details.open && !memory.answers[scene.id]) this.answer(undefined);
    });
    this.show(memory.answers[scene.id]);
  }

  answer(choice) {
    this.record({ choice, guess: this.asked?.frame.verdict && this.asked.frame.label });
    this.feedback.scrollIntoView({ block: "nearest" });
  }

  record(answer) {
    memory.answers[this.scene.id] = answer;
    remember();
    this.show(answer);
    summarise();
  }

  show(answer) {
    this.details.open = Boolean(answer);
    this.choices.forEach((button, choice) => {
      button.classList.toggle("chosen", choice === answer?.choice);
      button.setAttribute("aria-disabled", Boolean(answer));
    });
    const said = [];
    const reply = this.replies[answer?.choice];
    if (reply) said.push(reply.content.cloneNode(true));
    const guess = this.asked?.frames.find((own) => own.dataset.verdict && own.dataset.label === answer?.guess)?.dataset;
    if (guess) said.push(Object.assign(document.createElement("p"), { className: "verdict guess", textContent: guess.verdict }));
    if (answer && !said.length) said.push(this.spokenExplanation());
    this.feedback.replaceChildren(...said);
    if (!answer) this.asked?.show(this.asked.start);
    this.answered?.show(Number(guess?.leadsTo ?? this.answered.start));
  }

  // With no verdict to announce, a screen reader is told the explanation.
  spokenExplanation() {
    const copy = this.details.querySelector(".explanation").cloneNode(true);
    copy.className = "unseen";
    return copy;
  }
}

function summarise() {
  const summary = document.querySelector("#answers");
  if (!summary) return;
  const words = summary.querySelector("ol").dataset;
  for (const row of all("li", summary)) {
    const scene = document.querySelector(row.querySelector("a").hash);
    const said = all(".feedback .verdict", scene).map((verdict) => verdict.cloneNode(true));
    const otherwise = memory.answers[scene.id] ? words.seen : words.open;
    row.querySelector(".outcome").replaceChildren(...(said.length ? said : [otherwise]));
  }
  const score = summary.querySelector(".score");
  score.textContent = score.dataset.text.replace("{right}", all(".chosen.right").length);
}

const questions = [];
for (const scene of all(".scene")) {
  const [asked, answered] = [stageOf(scene, "asked"), stageOf(scene, "answered")];
  if (scene.querySelector(".question")) questions.push(new Question(scene, asked, answered));
}
summarise();

// The place in the lesson.
const places = all("header, main > section");
const bar = document.querySelector(".bar");

// A place is left behind once little of it is in view: under a quarter of the screen, and half of itself.
function placeInView() {
  const index = places.findIndex((place) => {
    const { bottom, height } = place.getBoundingClientRect();
    return bottom - bar.offsetHeight > Math.min(innerHeight / 4, height / 2);
  });
  return index < 0 ? places.length - 1 : index;
}

function notePlace() {
  const index = placeInView(), place = places[index];
  const isScene = place.matches(".scene");
  bar.querySelector(".place").textContent = isScene ? `${index} / ${all(".scene").length}` : "";
  for (const button of all("button", bar)) {
    button.setAttribute("aria-disabled", !places[index + Number(button.dataset.step)]);
  }
  if (memory.place === place.id) return;
  memory.place = place.id;
  remember();
  try {
    history.replaceState(null, "", `#${place.id}`); // so that the address leads back here
  } catch {}
}

function goTo(place) {
  if (!place) return;
  place.scrollIntoView();
  notePlace();
}

for (const button of all("button", bar)) {
  button.addEventListener("click", () => {
    const place = places[placeInView() + Number(button.dataset.step)];
    goTo(place);
    const heading = place?.querySelector("h1, h2");
    heading?.setAttribute("tabindex", -1); // so that a keyboard and a screen reader follow
    heading?.focus({ preventScroll: true });
  });
}
document.querySelector(".afresh")?.addEventListener("click", (event) => {
  if (!confirm(event.target.dataset.confirm)) return;
  for (const question of questions) question.record(undefined);
  goTo(places[0]);
});
history.scrollRestoration = "manual";
goTo(places.find((place) => place.id === (location.hash.slice(1) || memory.place)) ?? places[0]);
addEventListener("scroll", notePlace, { passive: true });
