import unittest

from page_case import TITLES, PageCase, row
from selenium.webdriver import Keys


class Access(PageCase):
    def test_a_token_is_asked_for_once_and_plays_without_being_in_a_url(self) -> None:
        self.serve("--log-level", "debug", AKIN_TOKEN="secret-w")
        self.visit("#/map?seed=1")
        self.page.type("dialog input", "wrong" + Keys.ENTER)
        self.page.await_text("dialog [role=alert]", "not this server's token")
        self.assertEqual(self.page.count("dialog"), 1)
        self.page.press("secret-w" + Keys.ENTER)
        self.page.texts(TITLES)

        self.visit()
        for track_id, title in (("7", "Study 7"), ("wma", "Slow Ferry")):
            self.page.click(f"{row(track_id)} .art")
            self.assertNotIn("secret", self.await_playing(title)["src"])
        self.assertNotIn("secret", self.page.run("return location.href + document.body.outerHTML"))
        self.assertNotIn("secret", self.stop_server())

    def test_a_judgement_asks_for_the_token_for_writing(self) -> None:
        self.serve("--allow-anonymous", AKIN_TOKEN="secret-w")
        self.visit("#/similar?seed=7")
        self.page.click(f"{row('9')} [aria-label=Similar]")
        self.page.type("dialog input", "secret-w" + Keys.ENTER)
        self.page.await_text(".toasts", "1 judgement")

    def test_an_anonymous_visitor_sees_answers_but_no_audio(self) -> None:
        self.serve("--allow-anonymous")
        self.visit("#/similar?seed=1")
        self.page.await_text(row("7"), "Audio needs a token")
        self.page.click(f"{row('cover')} [aria-label=Compare]")
        self.page.texts(".verdict.version")
        self.assertEqual(self.page.count("main audio"), 0)

    def test_signing_in_frees_the_rest_of_a_queue_that_was_refused(self) -> None:
        self.serve("--allow-anonymous", AKIN_TOKEN="secret-w")
        self.visit("#/tracks?q=study")
        titles = self.page.texts(TITLES)
        self.page.click(".tracks .art")
        self.page.await_text(".now [role=alert]", "needs a token")
        self.page.click("[aria-label=Token]")
        self.page.type("dialog input", "secret-w" + Keys.ENTER)
        self.await_playing(titles[0])
        self.audio("audio.currentTime = audio.duration - 0.1")
        self.await_playing(titles[1])

    def test_an_empty_catalogue_says_how_to_fill_it(self) -> None:
        self.serve(db="empty")
        for address in ("", "#/map"):
            self.visit(address)
            self.page.await_text(".notice", f"akin index ~/Music --db {self.folder / 'empty'}")
        self.visit()
        self.akin("index", self.music / "7.wav", db="empty")
        self.page.await_texts(TITLES, ["7.wav"])

    def test_a_thumb_on_a_read_only_server_is_refused_in_plain_words(self) -> None:
        self.serve("--read-only")
        self.visit("#/similar?seed=7")
        self.page.click(f"{row('9')} [aria-label=Similar]")
        self.page.await_text(".toasts", "This server is read-only")


if __name__ == "__main__":
    unittest.main()
