import unittest

from browsers import Firefox
from page_case import TITLES, PageCase, row
from selenium.webdriver import Keys
from small_collection import QUIET_SECONDS, SONG_SECONDS, song, write_audio


class Playing(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_a_track_plays_from_its_highlight(self) -> None:
        self.visit()
        self.page.click(f"{row('7')} .art")
        self.assertGreater(self.await_playing("Study 7")["start"], QUIET_SECONDS - 1)
        self.page.click(f"{row('7')} .art[aria-pressed=true]")
        self.page.texts(".now .toggle[aria-label=Play]")

    def test_a_version_plays_from_its_passage(self) -> None:
        self.visit("#/versions?seed=1")
        self.page.click(f"{row('cover')} .art")
        passage = self.ask("versions", "1")["matches"][0]["passages"][0]
        start = self.await_playing("Morning Tide, live")["start"]
        self.assertGreater(start, SONG_SECONDS / 2)
        self.assertAlmostEqual(start, passage["start_seconds"], delta=2)

    def test_a_format_that_browsers_lack_plays(self) -> None:
        self.visit()
        self.page.click(f"{row('wma')} .art")
        self.assertGreater(self.await_playing("Slow Ferry")["start"], QUIET_SECONDS - 1)

    def test_a_cue_entry_plays_only_its_own_stretch(self) -> None:
        self.visit("#/tracks?q=closer")
        self.page.click(".tracks .art")
        sound = self.await_playing("Side Closer")
        self.assertAlmostEqual(sound["duration"], SONG_SECONDS, delta=0.1)
        self.assertTrue(QUIET_SECONDS - 1 < sound["start"] < SONG_SECONDS - 10)

    def test_a_track_with_no_audio_says_so(self) -> None:
        self.visit()
        self.page.await_text(row("gone"), "does not have this track's audio")
        self.page.click(f"{row('gone')} .art")
        self.page.await_text(".now [role=alert]", "does not have this track's audio")

    def test_an_upload_finds_its_version_and_plays(self) -> None:
        self.visit()
        self.page.type(".drop input", str(self.music / "cover.flac"))
        self.page.await_text(".seed h1", "cover.flac")
        self.page.click("#tab-versions")
        self.page.await_text(f"{row('1')} .passage:has(b)", "2 semitones lower")
        self.page.click(".seed .art")
        self.await_playing("cover.flac")

    def test_the_keyboard_alone_finds_and_plays(self) -> None:
        self.visit()
        self.page.texts(TITLES)
        self.page.press("/ferry")
        self.page.await_texts(TITLES, ["Slow Ferry"])
        self.page.press(Keys.TAB * 3 + Keys.ENTER)
        self.await_playing("Slow Ferry")

    def test_the_emblem_resumes_where_the_seek_bar_left_off(self) -> None:
        self.visit()
        self.page.click(f"{row('7')} .art")
        self.await_playing("Study 7")
        self.page.click(f"{row('7')} .art[aria-pressed=true]")
        self.page.type("[aria-label=Position]", Keys.HOME + Keys.RIGHT * 2)
        self.page.until(lambda: self.audio("audio.currentTime === 2 && !audio.seeking"), "a seek")
        self.page.click(f"{row('7')} .art[aria-pressed=false]")
        self.page.until(lambda: 2 < self.audio("sound.start + 0.5") < 4, "the same place")
        self.await_playing("Study 7")

    def test_a_drag_past_the_end_goes_on_by_one_track(self) -> None:
        self.visit("#/tracks?q=study")
        titles = self.page.texts(TITLES)
        self.page.click(".tracks .art")
        self.await_playing(titles[0])
        bar = self.page.find("[aria-label=Position]")
        drag = self.page.actions().click_and_hold(bar).move_by_offset(bar.size["width"] // 2, 0)
        for _ in range(8):
            drag.pause(0.05).move_by_offset(4, 0)
        drag.release().perform()
        self.await_playing(titles[1])

    def test_the_queue_passes_over_a_file_that_is_gone(self) -> None:
        self.visit()
        titles = self.page.texts(TITLES)
        place = titles.index("Lost Reel")
        self.page.click(f".tracks li:nth-child({place}) .art")
        self.await_playing(titles[place - 1])
        self.audio("audio.currentTime = audio.duration - 0.1")
        self.await_playing(titles[place + 1])

    def test_the_queue_goes_on_into_rows_that_are_shown_later(self) -> None:
        album = self.folder / "long"
        album.mkdir()
        write_audio(album / "long.wav", b"".join(map(song, range(5))))
        entries = (
            f'TRACK {n:02} AUDIO\nTITLE "Piece {n}"\nINDEX 01 {n * 3 // 60:02}:{n * 3 % 60:02}:00\n'
            for n in range(1, 52)
        )
        (album / "long.cue").write_text('FILE "long.wav" WAVE\n' + "".join(entries))
        self.akin("index", album, db="pieces")
        self.stop_server()
        self.serve(db="pieces")

        self.visit()
        self.audio("audio.loop = true")
        self.page.click(".tracks li:nth-child(50) .art")
        self.page.await_text(".now .caption a", "Piece 50")
        self.page.click("button.more")
        self.page.texts(".tracks li:nth-child(51)")
        self.audio("audio.loop = false")
        self.page.await_text(".now .caption a", "Piece 51")

    def test_both_sides_of_a_shared_passage_play(self) -> None:
        self.visit("#/versions?seed=1")
        self.page.click(f"{row('cover')} .cue + .cue")
        self.assertIn("/audio/1?", self.await_playing("Morning Tide")["src"])


class PlayingInFirefox(Playing):
    start_browser = Firefox


if __name__ == "__main__":
    unittest.main()
