// It only swaps what the program has drawn and written.
for (const section of document.querySelectorAll("section")) {
  const show = (part, frame) => {
    for (const place of part.querySelectorAll("[data-shows]")) {
      place.replaceChildren(...frame.content.querySelector(`[data-is=${place.dataset.shows}]`).cloneNode(true).childNodes);
    }
  };
  for (const slider of section.querySelectorAll("input[type=range]")) {
    const part = slider.closest(".part");
    const frames = part.querySelectorAll("template");
    const follow = () => {
      show(part, frames[slider.value]);
      slider.setAttribute("aria-valuetext", part.querySelector("output").textContent);
    };
    slider.addEventListener("input", follow);
    follow();
  }
  section.querySelector("button")?.addEventListener("click", (event) => {
    const answered = section.classList.toggle("answered");
    for (const part of section.querySelectorAll("[data-when]")) {
      part.hidden = (part.dataset.when === "answered") !== answered;
    }
    event.currentTarget.setAttribute("aria-expanded", answered);
    const guess = section.querySelector(".guess b"), set = section.querySelector("[data-when=asked] output");
    if (guess && set) guess.textContent = set.textContent;
    section.querySelector("fieldset").scrollIntoView({block: "nearest"});
  });
}
