import unittest

from page_case import TITLES, PageCase, row
from small_collection import MARKUP


class Views(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_search_finds_a_track_and_leads_to_what_sounds_like_it(self) -> None:
        self.visit()
        self.page.await_text(".welcome", "17 tracks")
        self.page.type("[role=search] input", "harb fer")
        self.page.await_texts(TITLES, ["Slow Ferry"])
        self.page.click(TITLES)
        self.page.await_text(".seed h1", "Slow Ferry")
        expected = self.ask("similar", "wma", "-k", "25")["matches"]
        self.assertEqual(self.page.texts(TITLES), [match["track"]["title"] for match in expected])
        self.page.click(f"{row('8')} .name a")
        self.page.await_text(".seed h1", "Study 8")

    def test_compare_takes_a_track_and_a_file(self) -> None:
        self.visit("#/compare")
        self.page.type("#pick-a", "harbour morning")
        self.page.await_texts("[data-role=a] .suggestion > bdi", ["Morning Tide"])
        self.page.click("[data-role=a] .suggestion")
        self.page.texts("[data-role=a] .art")
        self.page.type("[data-role=b] [type=file]", str(self.music / "cover.flac"))
        self.page.await_text(".verdict.version", "2 semitones higher")
        self.assertGreater(self.page.count(".comparison canvas"), 0)
        script = "return document.querySelector('.audition audio').duration > 1"
        self.page.until(lambda: self.page.run(script), "a clip")

    def test_compare_gives_a_cue_entry_s_times_within_the_track(self) -> None:
        entry = self.ask("tracks", "closer")["id"]
        self.visit(f"#/compare?a={entry}&b={entry}")
        self.page.await_text(".comparison .song", "0:00–0:32")
        self.assertNotIn("1:0", " ".join(self.page.texts(".comparison")))

    def test_a_path_downloads_as_the_command_line_writes_it(self) -> None:
        self.visit("#/playlist?seed=7&to=8&length=5")
        titles = self.page.texts(TITLES)
        self.assertEqual((len(titles), titles[0], titles[-1]), (5, "Study 7", "Study 8"))
        self.page.click("#download")
        written = self.akin("playlist", "7", "--to", "8", "-n", "5")
        self.assertEqual(self.downloaded("Study 7 to Study 8.m3u8"), written)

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
            self.assertEqual(self.page.count("main img:not(.cover)"), 0)
        self.page.click(f"{row('a/b #?%')} .art")
        self.await_playing(MARKUP)

    def test_no_view_is_wider_than_a_phone(self) -> None:
        self.page.resize(360, 740)
        views = {
            "tracks": TITLES,
            "similar?seed=1&genre=Soft": TITLES,
            "map?seed=1": TITLES,
            "compare?a=1&b=cover": ".verdict",
            "playlist?seed=1": TITLES,
            "versions?seed=1": TITLES,
            "identify": ".drop",
            "duplicates": ".notice",
        }
        for address, selector in views.items():
            self.visit(f"#/{address}")
            self.page.texts(selector)
            self.assertLessEqual(self.page.run("return document.body.scrollWidth"), 360, address)

    def test_dead_ends_say_what_to_do(self) -> None:
        remedies = {
            "tracks?q=zzz": "Try fewer",
            "similar?seed=zzz": "Find it by name",
            "similar?seed=1&genre=zzz": "genre",
            "similar?seed_file=mine.mp3": "Drop it on this page again",
            "versions?seed=1&genre=zzz": "genre",
            "similar?seed=1&year_min=2000&year_max=1990": "Year: give the smaller number first",
            "zzz": "Check the link",
        }
        for address, remedy in remedies.items():
            self.visit(f"#/{address}")
            self.page.await_text(".notice", remedy)
        self.stop_server()
        self.page.click(".brand")
        self.page.await_text(".notice", "still running")

    def test_a_dropped_file_that_is_not_audio_shows_only_the_error(self) -> None:
        self.visit()
        self.drop(self.music / "metadata.csv", self.music / "7.wav")
        self.page.await_text("main [role=alert]", "Not audio")
        self.page.await_text(".toasts", "One file at a time")
        self.assertEqual(self.page.count(".seed"), 0)

    def test_a_comparison_is_saved_as_a_report_that_stands_alone(self) -> None:
        self.visit("#/compare?a=7&b=8")
        verdict = self.page.texts(".verdict")
        self.page.click(".saving button")
        self.downloaded("Study 7 and Study 8.html")
        self.stop_server()
        self.page.open((self.folder / "Study 7 and Study 8.html").as_uri())
        self.assertEqual(self.page.texts(".verdict"), verdict)

    def test_an_artist_is_found_by_name_and_leads_to_other_artists(self) -> None:
        self.visit("#/tracks?q=harb")
        self.page.click(".names a")
        self.page.click("#group option[value=ARTIST]")
        matches = self.ask("similar", "artist:Harbour", "--group", "artist", "-k", "25")["matches"]
        self.page.await_texts(TITLES, [match["group"]["name"] for match in matches])

    def test_a_facet_gives_the_command_line_s_answer(self) -> None:
        self.visit("#/similar?seed=7")
        self.page.click("#facet option[value=HARMONY]")
        matches = self.ask("similar", "7", "--facet", "harmony", "-k", "25")["matches"]
        self.page.await_texts(TITLES, [match["track"]["title"] for match in matches])
        self.page.await_text(".end", "No more")

    def test_a_filter_offers_the_catalogue_s_values(self) -> None:
        self.visit("#/similar?seed=7")
        self.page.click(".filters summary")
        self.page.type("#filter-artist", "fou")
        self.page.await_texts("#artist-offers option", ["Foundry (2 tracks)"])


if __name__ == "__main__":
    unittest.main()
