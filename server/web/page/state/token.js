// The token is kept in this browser's storage for this origin, and leaves it only in a header.

import { effect, signal } from "@preact/signals";

const storageKey = "akin token";

export const token = signal(localStorage.getItem(storageKey) ?? "");
effect(() => {
  if (token.value) localStorage.setItem(storageKey, token.value);
  else localStorage.removeItem(storageKey);
});

/**
 * While the person is being asked for a token. Calls that are refused together share one question.
 * @type {Signal<(PromiseWithResolvers<boolean> & {reason: string}) | undefined>}
 */
export const tokenQuestion = signal(undefined);

/**
 * @param {string} reason Why one is needed.
 * @returns {Promise<boolean>} Whether the token has changed.
 */
export function askForToken(reason) {
  tokenQuestion.value ??= { reason, ...Promise.withResolvers() };
  return tokenQuestion.value.promise;
}

/** @param {string} [newToken] Empty forgets the token, and none leaves it as it is. */
export function answerTokenQuestion(newToken) {
  token.value = newToken ?? token.value;
  tokenQuestion.value?.resolve(newToken !== undefined);
  tokenQuestion.value = undefined;
}
