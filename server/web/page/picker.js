// A box in which to choose the song for one role of the address: by name, or from a file.

import { html } from "akin/dom.js";
import { amend } from "akin/page/address.js";
import { call } from "akin/page/api.js";
import { icon, iconButton } from "akin/page/icons.js";
import { cueOf, playButton } from "akin/page/player.js";
import { inRole } from "akin/page/songs.js";
import { later } from "akin/page/states.js";
import { creditOf } from "akin/page/track_list.js";
import { nameOf } from "akin/phrases.js";

const suggestionCount = 5;

/** Typing must pause this long before the catalogue is searched. */
const pauseMilliseconds = 150;

/**
 * @param {string} label
 * @param {(words: string) => void} find
 */
export function searchBox(label, find) {
  const input = html("input",
    { type: "search", placeholder: "Find a track", "aria-label": label, autocomplete: "off" });
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => find(input.value.trim()), pauseMilliseconds);
  });
  return input;
}

/**
 * A control that opens the device's file chooser.
 * @param {string} kind A class.
 * @param {(file: File) => void} choose
 * @param {import("akin/dom.js").Child[]} label
 */
export function fileChooser(kind, choose, ...label) {
  const input = html("input", { type: "file", class: "unseen" });
  input.addEventListener("change", () => {
    if (input.files && input.files.length > 0) choose(input.files[0]);
    input.value = "";
  });
  return html("label", { class: `chooser ${kind}` }, input, ...label);
}

/**
 * @param {string} role
 * @param {string} words
 */
function suggestions(role, words) {
  return later("Searching…", async () => {
    const { tracks } = await call("Catalog/ListTracks", { words, page_size: suggestionCount });
    if (tracks.length === 0) {
      return [html("p", { class: "faint" }, "No track has that name. Try fewer words, or a file.")];
    }
    return tracks.map((track) =>
      html("button", { class: "suggestion", onclick: () => amend(inRole(role, { track })) },
        html("bdi", {}, nameOf(track)), creditOf(track)));
  });
}

/**
 * @param {string} role
 * @param {string} label
 * @param {boolean} isOptional If so, it suggests nothing until something is typed.
 */
function search(role, label, isOptional) {
  const found = html("div", {}, !isOptional && suggestions(role, ""));
  const input = searchBox(label, (words) => found.replaceChildren(suggestions(role, words)));
  input.id = `pick-${role}`;
  const chooser = fileChooser("button", (file) => amend(inRole(role, { file })),
    icon("upload"), "File");
  return [html("div", { class: "line" }, input, chooser), found];
}

/**
 * @param {string} role
 * @param {import("akin/page/songs.js").Song} song
 */
function chosen(role, song) {
  const change = iconButton("close", "Choose another", () => amend(inRole(role)));
  change.id = `pick-${role}`;
  return html("div", { class: "line" }, playButton([cueOf(song)]),
    html("div", { class: "name" },
      html("strong", {}, html("bdi", {}, nameOf(song.track))), creditOf(song.track)),
    change);
}

/**
 * A file that is dropped on it takes its role.
 * @param {string} role
 * @param {string} label
 * @param {import("akin/page/songs.js").Song | undefined} song
 */
export function picker(role, label, song, isOptional = false) {
  return html("section", { class: "picker card", "data-role": role }, html("h2", {}, label),
    ...(song ? [chosen(role, song)] : search(role, label, isOptional)));
}
