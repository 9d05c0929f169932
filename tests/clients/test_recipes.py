"""The recipes in docs/players.md, run as they are written, with a real MPD and a real beets."""

import os
import subprocess
import time
import unittest
from pathlib import Path

from akin_case import AKIN, ENVIRONMENT, ROOT, AkinCase

MPD_SETTINGS = """
music_directory "{0}/music"
playlist_directory "{0}"
db_file "{0}/mpd.db"
bind_to_address "{0}/mpd.socket"
zeroconf_enabled "no"
audio_output {{
  type "null"
  name "nowhere"
}}
"""


class Recipes(AkinCase):
    def shell(self, command: str) -> list[str]:
        environment = {
            **ENVIRONMENT,
            "PATH": f"{Path(AKIN).parent}:{os.environ['PATH']}",
            "AKIN_DB": str(self.folder / "db"),
            "MPD_HOST": str(self.folder / "mpd.socket"),
            "BEETSDIR": str(self.folder),
        }
        words = ["bash", "-eo", "pipefail", "-c", command.replace("/srv/music", str(self.music))]
        output = subprocess.check_output(words, cwd=self.folder, env=environment, text=True)
        return output.splitlines()

    def follow_recipe(self, having: str) -> None:
        lines = (ROOT / "docs/players.md").read_text().splitlines()
        self.shell(next(line for line in lines if having in line))

    def radio(self) -> list[str]:
        tracks = self.ask("playlist", str(self.music / "7.wav"))["tracks"]
        return [Path(track["path"]).name for track in tracks]

    def start_mpd(self) -> None:
        settings = self.folder / "mpd.conf"
        settings.write_text(MPD_SETTINGS.format(self.folder))
        (self.folder / "mpd.socket").unlink(missing_ok=True)
        mpd = subprocess.Popen(["mpd", "--no-daemon", settings], stderr=subprocess.DEVNULL)
        self.enterContext(mpd)
        self.addCleanup(mpd.terminate)
        while not (self.folder / "mpd.socket").exists():
            self.assertIsNone(mpd.poll())
            time.sleep(0.05)
        self.shell("mpc --wait update")

    def test_mpd_queues_a_radio_after_the_song_that_is_playing(self) -> None:
        self.start_mpd()
        self.shell("mpc add 7.wav; mpc play")
        self.follow_recipe("| mpc add")
        self.assertEqual(self.shell("mpc playlist -f %file%"), self.radio())

    def test_mpd_loads_a_playlist_file(self) -> None:
        self.start_mpd()
        self.shell("akin playlist /srv/music/7.wav > saved.m3u; mpc load saved")
        self.assertEqual(self.shell("mpc playlist -f %file%"), self.radio())

    def test_beets_chooses_the_seeds(self) -> None:
        (self.folder / "config.yaml").write_text("import: {copy: no, write: no, autotag: no}")
        self.shell("beet import --singletons /srv/music/7.wav && beet modify -yMW genre=Jazz")
        self.follow_recipe("beet ls")
        lines = (self.folder / "mix.m3u8").read_text().splitlines()
        self.assertEqual([Path(line).name for line in lines if line[0] != "#"], self.radio())


if __name__ == "__main__":
    unittest.main()
