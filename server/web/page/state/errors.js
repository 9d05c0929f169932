// Errors in words for people, in place of the API's.

import { CallError } from "akin/page/state/api.js";
import { sentence } from "akin/phrases.js";

/** @type {Record<string, {heading: string, reason?: string, remedy?: string}>} By error code. */
const wordings = {
  UNREACHABLE: { heading: "No connection", remedy: "Check that akin serve is still running." },
  UNAUTHENTICATED: {
    heading: "A token is needed",
    reason: "this server does not accept the token, or none was given",
    remedy: "Try again, and enter it.",
  },
  PERMISSION_DENIED: {
    heading: "Not allowed",
    reason: "that needs another token",
    remedy: "The key at the top of the page takes one.",
  },
  NOT_FOUND: { heading: "Not found", remedy: "It may have been removed. Find it by name instead." },
  FILE_GONE: { heading: "The file is not here", remedy: "Drop it on this page again." },
  INVALID_ARGUMENT: {
    heading: "That cannot be used",
    remedy: "Choose another, or change what you entered.",
  },
  FAILED_PRECONDITION: { heading: "Not possible yet" },
  RESOURCE_EXHAUSTED: { heading: "Too much at once", remedy: "Try again in a moment." },
};

/** @type {Record<string, string>} What people call the request's fields that hold a song. */
const songFields = { a: "Song A", b: "Song B", to: "The last song" };

/** @param {unknown} error */
export function wordingOf(error) {
  return (error instanceof CallError && wordings[error.code]) ||
    { heading: "Something went wrong" };
}

/** @param {unknown} error */
export function reasonOf(error) {
  const reason = wordingOf(error).reason ?? /** @type {Error} */ (error).message;
  const song = error instanceof CallError && songFields[error.field.split(".")[0]];
  return sentence(song ? `${song}: ${reason}` : reason);
}
