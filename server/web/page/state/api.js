// Calls to the public HTTP API. They carry the token, and ask for one if the server wants it.

import { askForToken, token } from "akin/page/state/token.js";

export class CallError extends Error {
  /**
   * @param {string} code As in "NOT_FOUND".
   * @param {string} message It may start with the request's field, as in "seeds[0].audio: ".
   */
  constructor(code, message) {
    const [, field = "", reason] = message.match(/^(?:([a-z_\d.[\]]+): )?(.*)/s) ?? [];
    super(reason);
    this.code = code;
    this.field = field;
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
 * @param {string} key The token to send, if any.
 */
export async function post(name, request, key) {
  const response = await fetch(`v1/${name}`, {
    method: "POST",
    headers: key ? { authorization: `Bearer ${key}` } : {},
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
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["request"]} [request]
 * @returns {Promise<Calls[Name]["answer"]>} Or a `CallError`.
 */
export async function call(name, request) {
  const sent = token.value;
  try {
    return await post(name, request ?? {}, sent);
  } catch (error) {
    const mayRetry = hasCode(error, "UNAUTHENTICATED") &&
      (token.value !== sent || await askForToken("This server needs a token."));
    if (!mayRetry) throw error;
    return post(name, request ?? {}, token.value);
  }
}
