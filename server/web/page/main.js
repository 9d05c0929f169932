// Starts the page: the frame around the views, and the view that the address names.

import { html, playOneAtATime } from "akin/dom.js";
import { amend, currentAddress, linkTo } from "akin/page/address.js";
import { changeToken } from "akin/page/api.js";
import { compareView } from "akin/page/compare_view.js";
import { icon, iconButton } from "akin/page/icons.js";
import { mapView } from "akin/page/map_view.js";
import { similarView, versionsView } from "akin/page/matches_view.js";
import { playerBar } from "akin/page/player.js";
import { playlistView } from "akin/page/playlist_view.js";
import { fileChooser, inRole } from "akin/page/songs.js";
import { later, notice, toasts } from "akin/page/states.js";
import { askAbout, tracksView } from "akin/page/tracks_view.js";

/**
 * @typedef {(parameters: import("akin/page/address.js").Query) =>
 *   Promise<import("akin/dom.js").Child[]>} View
 */

/** @type {Map<string, View>} */
const views = new Map(Object.entries({
  tracks: tracksView,
  similar: similarView,
  versions: versionsView,
  map: mapView,
  compare: compareView,
  playlist: playlistView,
}));

/** Typing must pause this long before the catalogue is searched. */
const pauseMilliseconds = 150;

const main = html("main", { tabindex: -1 });
const search = html("input", {
  type: "search", placeholder: "Find an artist or a title", "aria-label": "Find a track",
  autocomplete: "off",
});
const links = ["Tracks", "Map", "Compare", "Playlist"].map((label) =>
  html("a", { href: linkTo(label.toLowerCase()) }, label));

/** @type {View} */
async function unknownView() {
  return [notice("There is no such view", "Check the link, or start from Tracks.")];
}

function showView() {
  const { view, parameters } = currentAddress();
  links.forEach((link) => link.setAttribute("aria-current", `${link.hash === linkTo(view)}`));
  const focused = document.activeElement || main;
  if (focused !== search) search.value = parameters.q || "";
  if (focused !== search && main.hasChildNodes()) main.focus({ preventScroll: true });

  const slot = later("Loading…", async () => {
    const content = await (views.get(view) || unknownView)(parameters);
    // A control that is still there after the change, such as a filter, keeps the focus.
    setTimeout(() => {
      const control = slot.isConnected && focused.id && document.getElementById(focused.id);
      if (control && document.activeElement === main) control.focus();
    });
    return content;
  });
  main.replaceChildren(slot);
  scrollTo(0, 0);
}

function searchAsTyped() {
  let timer = 0;
  const find = () => {
    const link = linkTo("tracks", { q: search.value.trim() });
    // One search is one step back, however many letters it has.
    if (currentAddress().parameters.q) location.replace(link);
    else location.assign(link);
  };
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(find, pauseMilliseconds);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
}

function acceptDrops() {
  const showDropping = (/** @type {boolean} */ isOver) =>
    document.body.classList.toggle("dropping", isOver);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    showDropping(true);
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => showDropping(!!relatedTarget &&
    document.body.classList.contains("dropping")));
  document.addEventListener("drop", (event) => {
    showDropping(false);
    const file = event.dataTransfer && event.dataTransfer.files[0];
    if (!file) return;
    event.preventDefault();
    const picker = event.target instanceof Element && event.target.closest("[data-role]");
    if (picker) amend(inRole(`${picker.getAttribute("data-role")}`, { file }));
    else askAbout(file);
  });
}

async function enterToken() {
  if (await changeToken("Enter a token.")) showView();
}

document.body.append(
  html("header", { class: "top" }, html("div", {},
    html("a", { class: "brand", href: linkTo("tracks") },
      html("img", { src: "web/page/icon.svg", alt: "" }), "akin"),
    html("nav", { "aria-label": "Views" }, ...links),
    html("div", { class: "search", role: "search" }, icon("search"), search),
    fileChooser("round", askAbout, icon("upload"), html("span", { class: "unseen" }, "Try a file")),
    iconButton("key", "Token", enterToken))),
  main, toasts, playerBar);
searchAsTyped();
acceptDrops();
playOneAtATime();
addEventListener("hashchange", showView);
showView();
