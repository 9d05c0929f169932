// Calls to the public HTTP API. They carry the token, and ask for one if the server wants it.

import { askForToken, storedToken } from "akin/page/token.js";

export class CallError extends Error {
  /**
   * @param {string} code As in "NOT_FOUND".
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function hasCode(error, code) {
  return error instanceof CallError && error.code === code;
}

/**
 * @param {string} name
 * @param {object} request
 * @param {string} token
 */
async function post(name, request, token) {
  const response = await fetch(`v1/${name}`, {
    method: "POST",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(request),
  }).catch(() => {
    throw new CallError("UNREACHABLE", "the server did not answer");
  });
  const answer = await response.json().catch(() => {
    throw new CallError("UNREACHABLE", `the answer was not akin's (HTTP ${response.status})`);
  });
  if (!response.ok) throw new CallError(answer.code, answer.message);
  return answer;
}

/**
 * @param {string} reason Why one is needed.
 * @returns {Promise<boolean>} Whether the token has changed.
 */
export function changeToken(reason) {
  return askForToken(reason, (token) => post("Catalog/GetStatus", {}, token));
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} request
 * @returns {Promise<Answers[Name]>} Or a `CallError`.
 */
export async function call(name, request = {}) {
  const token = storedToken();
  try {
    return await post(name, request, token);
  } catch (error) {
    const mayRetry = hasCode(error, "UNAUTHENTICATED") &&
      (storedToken() !== token || await changeToken("This server needs a token."));
    if (!mayRetry) throw error;
    return post(name, request, storedToken());
  }
}
