"use strict";
const TRAIL_STEPS = 1200;
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const { columns, units, decisions, switches, stride, timeline } = JSON.parse(one("#moments").text);
const slider = one("#time");
const last = columns.step.length - 1;
const firstStep = columns.step[0] - 1;
const stepSpan = columns.step[last] - firstStep;
const value = (name, moment) => columns[name][moment] / units[name];
const place = (moment) => `${value("x", moment)},${value("y", moment)}`;
const countUpTo = (sorted, limit) => sorted.findLastIndex((entry) => entry <= limit) + 1;

function setGauge(gauge, number, from, to) {
  const end = Math.min(Math.max(to, 0), 1);
  const bar = gauge.querySelector(".track div").style;
  bar.left = `${100 * Math.min(from, end)}%`;
  bar.width = `${100 * Math.abs(end - from)}%`;
  gauge.querySelector("output").value = number.toFixed(2);
}

function showWorld(moment) {
  const degrees = (value("heading", moment) * 180) / Math.PI;
  one("#robot").setAttribute("transform", `translate(${place(moment)}) rotate(${degrees})`);
  one("#contact").style.display = columns.bumped[moment] ? "" : "none";
  const trails = all(".trail");
  const paths = trails.map(() => "");
  const oldest = Math.max(1, moment - Math.ceil(TRAIL_STEPS / stride));
  for (let past = oldest; past <= moment; past++) {
    const behavior = columns.behavior[past];
    if (past === oldest || behavior !== columns.behavior[past - 1]) {
      paths[behavior] += `M${place(past - 1)}`;
    }
    paths[behavior] += `L${place(past)}`;
  }
  trails.forEach((trail, behavior) => trail.setAttribute("d", paths[behavior]));
  switches.forEach((times, lamp) => {
    const dark = countUpTo(times, moment) % 2 === 1;
    for (const part of [".glow", ".bulb"]) all(part)[lamp].classList.toggle("dark", dark);
  });
}

function showMind(moment) {
  for (const gauge of all("[data-level]")) {
    const level = value(gauge.dataset.level, moment);
    setGauge(gauge, level, 0, level);
  }
  const wellBeing = value("well_being", moment);
  setGauge(one("[data-signed]"), wellBeing, 0.5, 0.5 + wellBeing / 2);
  const decision = countUpTo(decisions.since, moment) - 1;
  const values = decisions.q.map((column) => column[decision] / 100);
  const largest = Math.max(1, ...values.map(Math.abs));
  all("[data-behavior]").forEach((gauge, behavior) => {
    setGauge(gauge, values[behavior], 0.5, 0.5 + values[behavior] / largest / 2);
    gauge.classList.toggle("active", behavior === columns.behavior[moment]);
  });
  const rule = decisions.rule[decision];
  one("#fired").textContent = `${rule < 0 ? "No rule" : `Rule ${rule}`} suggested this behavior.`;
}

function show(moment) {
  const step = columns.step[moment];
  const share = timeline[0] + ((timeline[1] - timeline[0]) * (step - firstStep)) / stepSpan;
  slider.value = moment;
  one("#step").value = `step ${step.toLocaleString("en")}`;
  one("#cursor").style.left = `${100 * share}%`;
  showWorld(moment);
  showMind(moment);
}

let position = 0; // In moments, with the fraction that a slow pace needs.
let nextDrawing = null;

function goTo(moment) {
  position = Math.min(Math.max(moment, 0), last);
  show(Math.floor(position));
}

function pause() {
  cancelAnimationFrame(nextDrawing);
  nextDrawing = null;
  one("#play").textContent = "Play";
}

function play(before) {
  one("#play").textContent = "Pause";
  nextDrawing = requestAnimationFrame((now) => {
    goTo(position + (((now - (before ?? now)) / 1000) * one("#pace").value) / stride);
    if (position < last) play(now);
    else pause();
  });
}

one("#play").addEventListener("click", () => {
  if (nextDrawing !== null) return pause();
  if (position === last) goTo(0);
  play();
});
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
one("#timeline").addEventListener("click", (event) => {
  const box = event.currentTarget.getBoundingClientRect();
  const share = ((event.clientX - box.left) / box.width - timeline[0]) / (timeline[1] - timeline[0]);
  goTo(countUpTo(columns.step, firstStep + share * stepSpan) - 1);
});
goTo(0);
