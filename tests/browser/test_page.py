import unittest

from chromium import ENTER, LEFT, TAB
from page_case import TITLES, PageCase, row
from small_collection import MARKUP, QUIET_SECONDS, SONG_SECONDS


class Page(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_search_finds_a_track_and_leads_to_what_sounds_like_it(self) -> None:
        self.visit()
        self.page.await_text(".welcome", "17 tracks")
        self.page.type("[role=search] input", "harb fer")
        self.page.until(lambda: self.page.texts(TITLES) == ["Slow Ferry"], "one track")
        self.page.click(TITLES)
        self.page.await_text(".seed h1", "Slow Ferry")
        expected = self.ask("similar", "wma", "-k", "25")["matches"]
        self.assertEqual(self.page.texts(TITLES), [match["track"]["title"] for match in expected])
        self.page.click(f"{row('8')} .name a")
        self.page.await_text(".seed h1", "Study 8")

    def test_going_back_finds_the_list_where_it_was_left(self) -> None:
        self.visit()
        self.page.texts(TITLES)
        self.page.run("scrollTo(0, 200)")
        self.page.run(f"document.querySelector('{TITLES}').click()")
        self.page.texts(".seed")
        self.page.run("history.back()")
        self.page.texts(".welcome")
        self.assertEqual(self.page.run("return scrollY"), 200)

    def test_a_filter_narrows_the_answer_and_is_kept_in_the_link(self) -> None:
        self.visit("#/similar?seed=7")
        self.page.click(".filters summary")
        self.page.type("#filter-artist", "harbour" + ENTER)
        self.page.await_text(".filters summary", "(1)")
        self.page.open(self.page.run("return location.href"))
        self.assertCountEqual(self.page.texts(TITLES), ["Morning Tide", "Slow Ferry"])

    def test_an_upload_finds_its_version_and_plays(self) -> None:
        self.visit()
        self.page.type(".drop input", str(self.folder / "music/cover.flac"))
        self.page.await_text(".seed h1", "cover.flac")
        self.page.click("#tab-versions")
        self.page.await_text(f"{row('1')} .passage:has(b)", "2 semitones lower")
        self.page.click(".seed .art")
        self.await_playing("cover.flac")

    def test_a_dropped_file_that_is_not_audio_says_so(self) -> None:
        self.visit()
        self.page.texts(TITLES)
        self.page.run("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["words"], "notes.txt"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));""")
        self.page.await_text("main [role=alert]", "Not audio")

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

    def test_a_dot_on_the_map_is_named_and_plays_with_its_neighbours_listed(self) -> None:
        self.visit("#/map")
        self.assertCountEqual(self.page.texts(".legend button")[:2], ["Bright", "Soft"])
        self.page.texts(".variance .curve")
        self.page.until(
            lambda: self.page.run("return document.querySelector('canvas').width > 300"), "dots"
        )
        self.page.type("canvas", LEFT)
        title = self.page.texts(".ring strong")[0]
        ring = self.page.run("return document.querySelector('.ring').getBoundingClientRect()")
        self.page.press(TAB)
        self.page.texts(".ring[hidden]")

        middle = (ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
        self.page.point(*middle)
        self.page.await_text(".ring strong", title)
        self.page.point(*middle, click=True)
        self.await_playing(title)
        neighbours = self.page.texts(TITLES)
        self.assertEqual(len(neighbours), 8)
        self.page.open(self.page.run("return location.href"))
        self.assertEqual(self.page.texts(TITLES), neighbours)

    def test_the_heat_map_relates_the_genres_or_says_what_it_lacks(self) -> None:
        self.visit("#/map")
        self.assertEqual(self.page.texts(".heat-map tbody th")[:2], ["Bright", "Soft"])
        self.page.click(".styles option[value=LYRICS]")
        self.page.await_text(".styles .slot > .faint", "lyrics")

    def test_compare_takes_a_track_and_a_file(self) -> None:
        self.visit("#/compare")
        self.page.type("#pick-a", "harbour morning")
        suggested = ["Morning TideHarbour"]
        self.page.until(lambda: self.page.texts("[data-role=a] .suggestion") == suggested, "one")
        self.page.click("[data-role=a] .suggestion")
        self.page.texts("[data-role=a] .art")
        self.page.type("[data-role=b] [type=file]", str(self.folder / "music/cover.flac"))
        self.page.await_text(".verdict.version", "2 semitones higher")
        self.assertGreater(self.page.count(".comparison canvas"), 0)
        script = "return document.querySelector('.audition audio').duration > 1"
        self.page.until(lambda: self.page.run(script), "a clip")

    def test_a_path_downloads_as_the_command_line_writes_it(self) -> None:
        self.visit("#/playlist?seed=7&to=8&length=5")
        titles = self.page.texts(TITLES)
        self.assertEqual((len(titles), titles[0], titles[-1]), (5, "Study 7", "Study 8"))
        self.page.click("[download]")
        file = self.folder / "Study 7 to Study 8.m3u8"
        self.page.until(lambda: file.exists() and file.stat().st_size, "the download")
        self.assertEqual(file.read_text(), self.akin("playlist", "7", "--to", "8", "-n", "5"))

    def test_a_judgement_is_stored_and_can_be_withdrawn(self) -> None:
        self.visit("#/similar?seed=7")
        button = f"{row('9')} [aria-label='Not similar']"
        for pressed, stored in (("true", 1), ("false", 0)):
            self.page.click(button)
            self.page.texts(f"{button}[aria-pressed={pressed}]")
            self.assertEqual(self.ask("status")["judgements"], stored)

    def test_markup_in_tags_and_lyrics_stays_text(self) -> None:
        seed = "a%2Fb+%23%3F%25"
        places = {
            f"similar?seed={seed}": [".seed h1", ".seed .credit", ".tags li", ".lyrics p"],
            f"map?seed={seed}": [".legend", ".neighbours .name"],
            f"compare?a={seed}&b=1": [".picker .name", ".comparison .song", ".comparison q"],
            f"playlist?seed={seed}": [TITLES],
            "tracks": [TITLES],
        }
        for address, selectors in places.items():
            self.visit(f"#/{address}")
            for selector in selectors:
                self.page.await_text(selector, MARKUP)
            self.assertEqual(self.page.count("main img"), 0)
        self.page.click(f"{row('a/b #?%')} .art")
        self.await_playing(MARKUP)

    def test_the_keyboard_alone_finds_and_plays(self) -> None:
        self.visit()
        self.page.texts(TITLES)
        self.page.press("/ferry")
        self.page.until(lambda: self.page.texts(TITLES) == ["Slow Ferry"], "one track")
        self.page.press(TAB * 3 + ENTER)
        self.await_playing("Slow Ferry")

    def test_no_view_is_wider_than_a_phone(self) -> None:
        self.page.resize(360, 740)
        views = {
            "tracks": TITLES,
            "similar?seed=1&genre=Soft": TITLES,
            "map?seed=1": TITLES,
            "compare?a=1&b=cover": ".verdict",
            "playlist?seed=1": TITLES,
        }
        for address, selector in views.items():
            self.visit(f"#/{address}")
            self.page.texts(selector)
            self.assertLessEqual(self.page.run("return document.body.scrollWidth"), 360, address)

    def test_dead_ends_say_what_to_do(self) -> None:
        remedies = {
            "tracks?q=zzz": "Try fewer",
            "similar?seed=zzz": "Find it by name",
            "similar?seed=1&genre=zzz": "Loosen the filters",
            "similar?seed_file=mine.mp3": "Drop it on this page again",
            "zzz": "Check the link",
        }
        for address, remedy in remedies.items():
            self.visit(f"#/{address}")
            self.page.await_text(".notice", remedy)
        self.stop_server()
        self.page.click(".brand")
        self.page.await_text(".notice", "still running")


if __name__ == "__main__":
    unittest.main()
