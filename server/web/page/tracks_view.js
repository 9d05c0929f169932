// The opening view: the catalogue's tracks, or those with some words in their names.

import { html } from "akin/dom.js";
import { linkTo } from "akin/page/address.js";
import { call } from "akin/page/api.js";
import { icon } from "akin/page/icons.js";
import { fileChooser } from "akin/page/picker.js";
import { inRole, songsOf } from "akin/page/songs.js";
import { emptyCatalogue, later, notice } from "akin/page/states.js";
import { trackList } from "akin/page/track_list.js";
import { counted } from "akin/phrases.js";

const pageSize = 50;

/** @param {File} file */
export function askAbout(file) {
  location.hash = linkTo("similar", inRole("seed", { file }));
}

/**
 * @param {string} words
 * @param {string} page_token
 * @returns {HTMLElement}
 */
function pageOfTracks(words, page_token = "") {
  return later("Reading the catalogue…", async () => {
    const page = await call("Catalog/ListTracks", { words, page_size: pageSize, page_token });
    if (page.tracks.length === 0 && !page_token) {
      return [notice("No track has that name", "Each word must start a word of the artist or " +
        "the title. Try fewer, or drop the song's file on this page.")];
    }
    const showMore = () => {
      const following = pageOfTracks(words, page.next_page_token);
      more.replaceWith(following);
      following.tabIndex = -1;
      following.focus({ preventScroll: true });
    };
    const more = html("button", { class: "more", onclick: showMore }, "Show more");
    const songs = await songsOf(page.tracks);
    return [trackList(songs.map((song) => ({ song }))), page.next_page_token && more];
  });
}

/** @param {Status} status */
function welcome({ tracks }) {
  return html("header", { class: "welcome" },
    html("div", {},
      html("h1", {}, "What sounds ", html("em", {}, "like this?")),
      html("p", {}, `akin has listened to ${counted(tracks, "track")}. Choose one to hear its ` +
        "kin, found from the sound alone.")),
    fileChooser("drop", askAbout, icon("upload"), html("strong", {}, "Or drop in a song"),
      html("span", {}, "Any format. The server does not keep it.")));
}

/** @type {import("akin/page/main.js").View} */
export async function tracksView({ q = "" }) {
  document.title = q ? `${q} · akin` : "akin";
  if (q) return [html("h1", {}, "Tracks named “", html("bdi", {}, q), "”"), pageOfTracks(q)];
  const status = await call("Catalog/GetStatus");
  return status.tracks === 0 ? [emptyCatalogue()] : [welcome(status), pageOfTracks("")];
}
