// @ts-check
// Requests to the editor, one after another.
import { byId } from "./dom.js";

let queue = Promise.resolve();
let waiting = 0;
let isPausing = false;

/**
 * Runs a task after all earlier ones, so that edits arrive in order.
 * @param {() => Promise<void> | void} task
 */
export function enqueue(task) {
  waiting++;
  showBusy();
  queue = queue.then(task).catch(report).finally(() => {
    waiting--;
    showBusy();
  });
}

/** Returns how many tasks have not ended. */
export function queued() {
  return waiting;
}

/**
 * Says whether a request is due once typing pauses.
 * @param {boolean} value
 */
export function setPausing(value) {
  isPausing = value;
  showBusy();
}

function showBusy() {
  document.body.ariaBusy = String(waiting > 0 || isPausing);
}

/** @param {Error} error */
export function report(error) {
  byId("failure").textContent = error instanceof TypeError ? "The editor is not answering. Is mcpgraft edit still running?" : error.message;
  byId("failure").hidden = false;
}

/**
 * @param {string} url
 * @param {URLSearchParams} [body] makes it a POST
 */
export async function fetchPage(url, body) {
  // The editor leaves out the list of tools if it is the one that is shown.
  const headers = { "X-List-Version": byId("tools").dataset.version ?? "" };
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers });
  const text = await response.text();
  if (!response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(text);
  }
  byId("failure").hidden = true;
  return new DOMParser().parseFromString(text, "text/html");
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  const fields = new URLSearchParams();
  new FormData(form).forEach((value, name) => fields.append(name, String(value)));
  return fields;
}
