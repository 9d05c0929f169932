import subprocess
import unittest

from page_case import PageCase, row
from small_collection import QUIET_SECONDS, SONG_SECONDS, song, write_audio


class Catalogue(PageCase):
    @classmethod
    def index(cls) -> None:
        super().index()
        picture = ["-f", "lavfi", "-i", "color=red:64x64:d=1:r=1", "-map", "0", "-map", "1"]
        copy = ["-metadata", "title=Sleeve", f"{cls.music}/copy.mp3"]
        source = ["ffmpeg", "-v", "error", "-nostdin", "-i", f"{cls.music}/7.wav"]
        subprocess.run([*source, *picture, *copy], check=True)
        cls.akin("index", cls.music / "copy.mp3")

    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_copies_are_listed_best_first_and_play_from_the_same_moment(self) -> None:
        self.visit("#/duplicates")
        paths = self.page.texts(".copies .path")
        self.assertEqual(paths, [str(self.music / name) for name in ("7.wav", "copy.mp3")])
        self.page.await_text(f"{row('7')} .passage", "Best copy")
        self.page.click(f"{row('7')} .art")
        self.await_playing("Study 7")
        self.audio("audio.currentTime = 2")
        self.page.click(".copies li:nth-child(2) .art")
        self.assertLess(self.await_playing("Sleeve")["start"], QUIET_SECONDS - 1)

    def test_a_file_s_own_picture_is_shown(self) -> None:
        self.visit("#/tracks?q=sleeve")
        self.assertEqual(self.page.find(".tracks .cover.loaded").get_property("naturalWidth"), 64)

    def test_a_mix_shows_its_plays_in_order_and_plays_from_one(self) -> None:
        write_audio(self.folder / "mix.flac", song(11) + song(12))
        self.visit("#/identify")
        self.drop(self.folder / "mix.flac")
        self.page.await_texts(".plays button", ["Study 11", "Study 12"])
        self.page.click(".plays button:nth-child(2)")
        self.assertGreater(self.await_playing("mix.flac")["start"], SONG_SECONDS - 3)


if __name__ == "__main__":
    unittest.main()
