// The threshold's number field works alone. With scripts on, a slider sets it too.
for (const control of document.querySelectorAll(".threshold")) {
  const slider = control.querySelector("[type=range]");
  const field = control.querySelector("[type=number]");
  slider.hidden = false;
  slider.addEventListener("input", () => (field.value = slider.value));
  field.addEventListener("input", () => (slider.value = field.value));
}

// On a phone the filters stand above the news, so they are folded away until they are wanted.
if (matchMedia("(max-width: 52rem)").matches) {
  document.querySelector(".filtering:not([data-in-use])")?.removeAttribute("open");
}
