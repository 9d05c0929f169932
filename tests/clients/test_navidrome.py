"""The plugin in a real Navidrome, through its Subsonic API.

usage: PYTHONPATH=tests/support test_navidrome.py [--navidrome PROGRAM] [--music FOLDER]

Navidrome is not packaged, so without its path, the plugin is only built. A folder of tagged music
takes the place of the made-up songs, and has each call's time printed.
"""

import argparse
import contextlib
import json
import shutil
import socket
import subprocess
import sys
import time
import unittest
import zipfile
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from akin_case import ENVIRONMENT, ROOT, AkinCase, fetch_json
from small_collection import song, write_audio

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("--navidrome", type=Path)
parser.add_argument("--music", type=Path)
OPTIONS, REST = parser.parse_known_args()

PLUGIN = ROOT / "build/akin.ndp"
MIX_LENGTH = 50


def setUpModule() -> None:
    subprocess.run([ROOT / "scripts/navidrome-plugin"], check=True)


class Package(unittest.TestCase):
    def test_it_has_a_manifest_and_a_module(self) -> None:
        with zipfile.ZipFile(PLUGIN) as package:
            self.assertEqual(json.loads(package.read("manifest.json"))["name"], "akin")
            self.assertIn(b"nd_find_sonic_path", package.read("plugin.wasm"))


@unittest.skipUnless(OPTIONS.navidrome, "needs --navidrome")
class InNavidrome(AkinCase):
    @classmethod
    def index(cls) -> None:
        if OPTIONS.music:
            cls.music = OPTIONS.music.resolve()
        else:
            cls.music.mkdir()
            for n in range(12):
                artist = f"Player {n % 4}" + (" feat. Guest" if n == 5 else "")
                tags = {"title": f"Study {n}", "artist": artist, "album": f"Book {n % 4}"}
                write_audio(cls.music / f"{n}.flac", song(n), tags if n < 11 else {})
        cls.akin("index", cls.music)

    def setUp(self) -> None:
        self.serve(AKIN_TOKEN="for-writing", AKIN_READ_TOKEN="for-reading")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (self.folder / "data/plugins").mkdir(parents=True)
        shutil.copy(PLUGIN, self.folder / "data/plugins")
        settings = {
            "ADDRESS": "127.0.0.1",
            "PORT": self.port,
            "MUSICFOLDER": self.music,
            "DATAFOLDER": self.folder / "data",
            "AGENTS": "akin",
            "ENABLEINSIGHTSCOLLECTOR": "false",
            **{f"{service}_ENABLED": "false" for service in ("DEEZER", "LASTFM", "LISTENBRAINZ")},
            "DEVAUTOCREATEADMINPASSWORD": "secret",
            "SUBSONIC_DEFAULTREPORTREALPATH": "true",
            "LOGLEVEL": "error",
        }
        place: dict[str, Any] = {
            "cwd": self.folder,
            "env": ENVIRONMENT | {f"ND_{name}": str(value) for name, value in settings.items()},
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        config = json.dumps({"url": self.url, "token": "for-reading"})
        first_run = self.enterContext(subprocess.Popen([OPTIONS.navidrome], **place))
        self.addCleanup(first_run.kill)
        tracks = self.ask("status")["tracks"]
        self.await_text("getScanStatus", f"'scanning': False, 'count': {tracks}")
        first_run.terminate()
        first_run.wait()
        for command in (["rescan"], ["edit", "akin", "--config", config], ["enable", "akin"]):
            subprocess.run([OPTIONS.navidrome, "plugin", *command], check=True, **place)
        self.addCleanup(self.enterContext(subprocess.Popen([OPTIONS.navidrome], **place)).kill)
        self.await_text("getOpenSubsonicExtensions", "sonicSimilarity")

    def await_text(self, call: str, text: str) -> None:
        for _ in range(600):
            with contextlib.suppress(OSError):
                if text in str(self.subsonic(call)):
                    return
            time.sleep(0.1)
        self.fail(f"{call} never gave {text}")

    def subsonic(self, call: str, **fields: Any) -> Any:
        query = urlencode(
            {"u": "admin", "p": "secret", "v": "1.16.1", "c": "test", "f": "json"} | fields
        )
        answer = fetch_json(f"http://127.0.0.1:{self.port}/rest/{call}?{query}")[1]
        self.assertEqual(answer["subsonic-response"]["status"], "ok", answer)
        return answer["subsonic-response"]

    def own_answer(self, *arguments: str) -> list[str]:
        answer = self.ask(*arguments)
        tracks = answer.get("tracks") or [match["track"] for match in answer["matches"]]
        return [track["path"] for track in tracks]

    def test_each_answer_is_akins_own(self) -> None:
        songs = self.subsonic("search3", query="", songCount=1000)["searchResult3"]["song"]
        tracks = map(json.loads, self.akin("tracks", "--json").splitlines())
        id_of = {track["path"]: track["id"] for track in tracks}
        length = min(MIX_LENGTH, len(songs) - 1)
        self.check_instant_mixes(songs[:: len(songs) // 25 + 1], id_of, length)

        first, last = next(s for s in songs if "Unknown" not in s["artist"]), songs[-1]
        start, end = id_of[first["path"]], id_of[last["path"]]
        found = self.subsonic("getSonicSimilarTracks", id=first["id"], count=5)["sonicMatch"]
        self.assertEqual(paths_of(found), self.own_answer("similar", start, "-k", "5"))
        found = self.subsonic(
            "findSonicPath", startSongId=first["id"], endSongId=last["id"], count=5
        )
        expected = self.own_answer("playlist", start, "--to", end, "-n", "5")
        self.assertEqual(paths_of(found["sonicMatch"]), expected)

        artist = f"artist:{first['artists'][0]['name']}"
        album = f"album:{first['displayAlbumArtist']} - {first['album']}"
        for key, seed in (("artistId", artist), ("albumId", album)):
            found = self.subsonic("getSimilarSongs2", id=first[key], count=6)["similarSongs2"]
            self.assertEqual(paths_of(found["song"]), self.own_answer("playlist", seed, "-n", "6"))
        found = self.subsonic("getArtistInfo2", id=first["artistId"], count=3)["artistInfo2"]
        groups = self.ask("similar", artist, "--group", "artist", "-k", "15")["matches"]
        self.assertEqual(
            [other["name"] for other in found["similarArtist"]],
            [match["group"]["name"] for match in groups[:3]],
        )

    def check_instant_mixes(self, seeds: list[Any], id_of: dict[str, str], length: int) -> None:
        matched, milliseconds = 0, []
        for seed in seeds:
            start = time.perf_counter()
            mix = self.subsonic("getSimilarSongs", id=seed["id"], count=length)["similarSongs"]
            milliseconds.append(1000 * (time.perf_counter() - start))
            expected = self.own_answer("similar", id_of[seed["path"]], "-k", str(length))
            matched += len(set(expected).intersection(paths_of(mix["song"])))
        share = matched / (length * len(seeds))
        if OPTIONS.music:
            print(f"Instant mixes of {length}: {share:.1%} matched;", end=" ")
            print(f"median {median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms")
        self.assertGreaterEqual(share, 0.98)


def paths_of(songs: list[Any]) -> list[str]:
    return [song.get("entry", song)["path"] for song in songs]


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *REST])
