// Starts the page: the frame around the views, and the view that the address names.

import { html, playOneAtATime } from "akin/dom.js";
import { amend, currentAddress, linkTo } from "akin/page/address.js";
import { changeToken } from "akin/page/api.js";
import { compareView } from "akin/page/compare_view.js";
import { icon, iconButton } from "akin/page/icons.js";
import { mapView } from "akin/page/map_view.js";
import { similarView, versionsView } from "akin/page/matches_view.js";
import { fileChooser, searchBox } from "akin/page/picker.js";
import { playerBar, showWhatPlays } from "akin/page/player.js";
import { playlistView } from "akin/page/playlist_view.js";
import { inRole } from "akin/page/songs.js";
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

/** Going back finds this many views as they were left. */
const keptVisits = 20;

/** @type {Map<number, {view: HTMLElement, title: string, top: number}>} By `history.state`. */
const visits = new Map();
let visit = 0;

const main = html("main", { tabindex: -1 });
const links = ["Tracks", "Map", "Compare", "Playlist"].map((label) =>
  html("a", { href: linkTo(label.toLowerCase()) }, label));
const search = searchBox("Find a track", (q) => {
  // One search is one step back, however many letters it has.
  if (currentAddress().parameters.q) location.replace(linkTo("tracks", { q }));
  else location.assign(linkTo("tracks", { q }));
});

/** @type {View} */
async function unknownView() {
  return [notice("There is no such view", "Check the link, or start from Tracks.")];
}

/** @param {string} focusId A control that the new view also has, such as a filter, keeps focus. */
function newVisit(focusId) {
  const { view, parameters } = currentAddress();
  const slot = later("Loading…", async () => {
    const content = await (views.get(view) || unknownView)(parameters);
    setTimeout(() => {
      const control = slot.isConnected && focusId && document.getElementById(focusId);
      if (control && document.activeElement === main) control.focus();
    });
    return content;
  });
  return { view: slot, title: document.title, top: 0 };
}

function showView() {
  const { view, parameters } = currentAddress();
  links.forEach((link) => link.setAttribute("aria-current", `${link.hash === linkTo(view)}`));
  const focused = document.activeElement || main;
  if (focused !== search) search.value = parameters.q || "";
  if (focused !== search && main.hasChildNodes()) main.focus({ preventScroll: true });

  Object.assign(visits.get(visit) || {}, { title: document.title, top: scrollY });
  visit = history.state || Math.random();
  history.replaceState(visit, "");
  const known = visits.get(visit);
  const shown = known || newVisit(focused.id);
  if (known) document.title = known.title;
  visits.set(visit, shown);
  if (visits.size > keptVisits) visits.delete([...visits.keys()][0]);
  main.replaceChildren(shown.view);
  showWhatPlays();
  scrollTo(0, shown.top);
}

/** @param {KeyboardEvent} event */
function searchOnSlash(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  search.focus();
  search.select();
}

function acceptDrops() {
  const { classList } = document.body;
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    classList.remove("dropping");
    const file = event.dataTransfer && event.dataTransfer.files[0];
    if (!file) return;
    event.preventDefault();
    const picker = event.target instanceof Element && event.target.closest("[data-role]");
    if (picker) amend(inRole(`${picker.getAttribute("data-role")}`, { file }));
    else askAbout(file);
  });
}

async function enterToken() {
  if (!await changeToken("Enter a token.")) return;
  visits.clear();
  showView();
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
acceptDrops();
playOneAtATime();
history.scrollRestoration = "manual";
addEventListener("keydown", searchOnSlash);
addEventListener("hashchange", showView);
showView();
