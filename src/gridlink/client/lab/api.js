// Calls to the server. Every failure becomes an Error whose message can be shown.

import { t } from "./texts.js";

export async function request(path, options) {
  let response;
  try {
    response = await fetch(path, options);
  } catch {
    throw new Error(t("offline"));
  }
  if (response.ok) return response;
  const refusal = { detail: response.statusText, ...(await response.json().catch(() => ({}))) };
  throw new Error(t(response.status === 413 ? "tooLarge" : "refused", refusal));
}

export function send(path, body) {
  const headers = { "content-type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export async function post(path, body) {
  return (await send(path, body)).json();
}

/** The fate of a question that a newer one has replaced. It is not worth reporting. */
export class Superseded extends Error {}

/**
 * A line of questions in which only the newest matters: asking again, or `cancel`, drops the one before.
 * The server cannot stop a search that it has begun, so it is asked one at a time.
 */
export function newestOnly() {
  let newest = 0;
  let settled = Promise.resolve();
  const cancel = () => ++newest;
  function ask(path, body) {
    const number = cancel();
    function checkWanted() {
      if (number !== newest) throw new Superseded();
    }
    const answer = settled.then(checkWanted).then(() => post(path, body));
    settled = answer.catch(() => {});
    return answer.finally(checkWanted);
  }
  return { ask, cancel };
}

/** Reads a board from a file or from text. `index` chooses among several in one file. */
export async function readBoard(content, { name = "", index = 0 } = {}) {
  const query = new URLSearchParams({ name, index });
  return (await request(`/api/lab/read?${query}`, { method: "POST", body: content })).json();
}
