// The threshold's number field works alone. With scripts on, a slider sets it too.
for (const control of document.querySelectorAll(".threshold")) {
  const slider = control.querySelector("[type=range]");
  const field = control.querySelector("[type=number]");
  slider.hidden = false;
  slider.addEventListener("input", () => (field.value = slider.value));
  field.addEventListener("input", () => (slider.value = field.value));
}
