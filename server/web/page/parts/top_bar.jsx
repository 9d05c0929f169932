import { useEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "akin/page/parts/icons.jsx";
import { FileChooser, pauseMilliseconds } from "akin/page/parts/inputs.jsx";
import { address, amend, linkTo } from "akin/page/state/address.js";
import { askForToken } from "akin/page/state/token.js";

const links = ["Tracks", "Map", "Compare", "Playlist", "Identify", "Duplicates"];

/** @param {string} q */
function search(q) {
  // One search is one step back, however many letters it has.
  if (address.value.parameters.q) amend({ q, shown: "" }, { inPlace: true });
  else location.hash = linkTo("tracks", { q });
}

/** It shows the words in the address, except while others are being typed. */
function SearchBox() {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [typed, setTyped] = useState("");
  const words = address.value.parameters.q ?? "";
  useEffect(() => setTyped((text) => (text.trim() === words ? text : words)), [address.value]);
  useEffect(() => {
    if (typed.trim() === words) return undefined;
    const timer = setTimeout(search, pauseMilliseconds, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);

  useEffect(() => addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox], [type=file])");
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    input.current?.focus();
    input.current?.select();
  }), []);

  return (
    <div class="search" role="search">
      <Icon name="search" />
      <input ref={input} type="search" placeholder="Find music" aria-label="Find music"
        autocomplete="off" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
    </div>
  );
}

export function TopBar() {
  return (
    <header class="top">
      <div>
        <a class="brand" href={linkTo("tracks")}><img src="web/icon.svg" alt="" />akin</a>
        <nav aria-label="Views">
          {links.map((label) => (
            <a href={linkTo(label.toLowerCase())}
              aria-current={label.toLowerCase() === address.value.view}>{label}</a>
          ))}
        </nav>
        <SearchBox />
        <FileChooser kind="round">
          <Icon name="upload" /><span class="unseen">Try a file</span>
        </FileChooser>
        <IconButton name="key" label="Token" onClick={() => askForToken("Enter a token.")} />
      </div>
    </header>
  );
}
