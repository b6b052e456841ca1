// @ts-check
// The bars that tell of slow work: a request of this page, and a run.
import { byId } from "./dom.js";

const pollPause = 200;
// A run's result is shown only after the next poll.
const runPollPause = 50;

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/**
 * Polls the editor. If it is gone the answer is empty, and the next action says so.
 * @param {string} url
 */
export function fetchText(url) {
  return fetch(url).then((response) => (response.ok ? response.text() : "")).catch(() => "");
}

/**
 * Shows what the editor is doing, and for how long, until some work is done.
 * @template T
 * @param {string} firstStage
 * @param {Promise<T>} work
 */
export async function withProgress(firstStage, work) {
  const start = performance.now();
  byId("stage").textContent = firstStage;
  byId("elapsed").textContent = "";
  byId("progress").hidden = false;
  const timer = setInterval(async () => {
    byId("elapsed").textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`;
    const stage = await fetchText("progress");
    if (stage && stage !== byId("stage").textContent) {
      byId("stage").textContent = stage;
    }
  }, pollPause);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    byId("progress").hidden = true;
  }
}

/**
 * Keeps the bar of a run current, whichever page or tab started it.
 * @param {() => void} onEnd
 */
export async function followRun(onEnd) {
  for (;;) {
    await sleep(runPollPause);
    const bar = byId("running");
    if (bar.hidden) {
      continue;
    }
    const stage = await fetchText("run");
    bar.querySelector("#run-stage")?.replaceChildren(stage);
    if (!stage && bar.isConnected) {
      bar.hidden = true;
      onEnd();
    }
  }
}
