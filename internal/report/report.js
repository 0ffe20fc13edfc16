"use strict";
const filter = document.getElementById("filter");
const buttons = [...document.querySelectorAll("[data-trait]")];
// Headings and the raw schema are much the same in every card, and would match everywhere.
const cards = [...document.querySelectorAll("article")].map((element) => ({
  element,
  traits: ["", ...element.dataset.traits.split(" ")],
  text: [...element.querySelectorAll(".head, :scope > p, tbody, ul")].map((part) => part.textContent).join(" ").toLowerCase(),
}));
const tools = cards.filter((card) => card.element.matches(".tool"));
let trait = "";

function update() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    card.element.hidden = !card.traits.includes(trait) || !words.every((word) => card.text.includes(word));
  }
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.trait === trait);
  const shown = tools.filter((card) => !card.element.hidden).length;
  document.getElementById("shown").value = shown < tools.length ? `${shown} of ${tools.length} tools` : "";
  document.getElementById("nothing").hidden = !cards.length || cards.some((card) => !card.element.hidden);
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    trait = trait === button.dataset.trait ? "" : button.dataset.trait;
    update();
  });
}
filter.addEventListener("input", update);
filter.parentElement.hidden = false;
update();
