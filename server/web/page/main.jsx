// Starts the page: the frame around the views, and the view that the address names.

import "akin/comparison.css";
import "akin/heat_map.css";
import "akin/page/styles/frame.css";
import "akin/page/styles/tracks.css";
import "akin/page/styles/map.css";

import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { playOneAtATime } from "akin/dom.js";
import { MapView } from "akin/page/map/map_view.jsx";
import { WithCatalogue } from "akin/page/parts/catalogue.jsx";
import { PlayerBar } from "akin/page/parts/player.jsx";
import { Notice } from "akin/page/parts/states.jsx";
import { TokenDialog } from "akin/page/parts/token_dialog.jsx";
import { TopBar } from "akin/page/parts/top_bar.jsx";
import { address } from "akin/page/state/address.js";
import { useTitle } from "akin/page/state/answer.js";
import { acceptDrops } from "akin/page/state/dropping.js";
import { audio } from "akin/page/state/playback.js";
import { keepScrollPositions } from "akin/page/state/scrolling.js";
import { toastText } from "akin/page/state/toast.js";
import { tokenQuestion } from "akin/page/state/token.js";
import { CompareView } from "akin/page/views/compare.jsx";
import { DuplicatesView } from "akin/page/views/duplicates.jsx";
import { IdentifyView } from "akin/page/views/identify.jsx";
import { PlaylistView } from "akin/page/views/playlist.jsx";
import { SimilarView } from "akin/page/views/similar.jsx";
import { TracksView } from "akin/page/views/tracks.jsx";
import { VersionsView } from "akin/page/views/versions.jsx";

/** @type {Map<string, (props: ViewProps) => Children>} */
const views = new Map(Object.entries({
  tracks: TracksView,
  similar: SimilarView,
  versions: VersionsView,
  identify: IdentifyView,
  duplicates: DuplicatesView,
  map: MapView,
  playlist: PlaylistView,
}));

function UnknownView() {
  useTitle("Not found");
  return <Notice heading="There is no such view">Check the link, or start from Tracks.</Notice>;
}

function CurrentView() {
  const { view, parameters } = address.value;
  // Two files can be compared with no tracks in the catalogue.
  if (view === "compare") return <CompareView />;
  const View = views.get(view);
  if (!View) return <UnknownView />;
  return (
    <WithCatalogue key={view}>
      {(status) => <View parameters={parameters} status={status} />}
    </WithCatalogue>
  );
}

function Page() {
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // The control that led here may be gone, and the keyboard must go on from somewhere.
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [address.value]);
  return (
    <>
      <TopBar />
      <main ref={main} tabindex={-1}><CurrentView /></main>
      <div class="toasts" role="status">{toastText.value && <p>{toastText.value}</p>}</div>
      <PlayerBar />
      {tokenQuestion.value && <TokenDialog reason={tokenQuestion.value.reason} />}
    </>
  );
}

document.body.append(audio);
render(<Page />, document.body.appendChild(document.createElement("div")));
acceptDrops();
keepScrollPositions();
playOneAtATime();
