import unittest

from page_case import TITLES, PageCase, row
from selenium.webdriver import Keys


class State(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_going_back_finds_the_list_where_it_was_left(self) -> None:
        self.visit()
        self.page.texts(TITLES)
        self.page.run("scrollTo(0, 200)")
        self.page.run(f"document.querySelector('{TITLES}').click()")
        self.page.texts(".seed")
        self.page.run("history.back()")
        self.page.texts(".welcome")
        self.page.until(lambda: self.page.run("return scrollY") == 200, "the old place")

    def test_a_filter_narrows_the_answer_and_is_kept_in_the_link(self) -> None:
        self.visit("#/similar?seed=7")
        self.page.click(".filters summary")
        self.page.type("#filter-artist", "harbour" + Keys.ENTER)
        self.page.await_text(".filters summary", "(1)")
        self.page.open(self.page.run("return location.href"))
        self.assertCountEqual(self.page.texts(TITLES), ["Morning Tide", "Slow Ferry"])

    def test_a_judgement_is_stored_and_can_be_withdrawn(self) -> None:
        self.visit("#/similar?seed=7")
        button = f"{row('9')} [aria-label='Not similar']"
        for pressed, stored in (("true", 1), ("false", 0)):
            self.page.click(button)
            self.page.texts(f"{button}[aria-pressed={pressed}]")
            self.assertEqual(self.ask("status")["judgements"], stored)

    def test_a_thumb_shows_what_is_stored_after_reload_and_from_either_side(self) -> None:
        self.visit("#/similar?seed=8")
        self.page.click(f"{row('10')} [aria-label=Similar]")
        self.page.await_text(".toasts", "Noted")
        self.page.driver.refresh()
        self.page.texts(f"{row('10')} [aria-label=Similar][aria-pressed=true]")
        self.page.click(f"{row('10')} .name a")
        self.page.await_text(".seed h1", "Study 10")
        self.page.click(f"{row('8')} [aria-label='Not similar']")
        self.page.texts(f"{row('8')} [aria-label='Not similar'][aria-pressed=true]")
        self.page.driver.back()
        self.page.click(f"{row('10')} [aria-label='Not similar'][aria-pressed=true]")
        self.page.await_text(".toasts", "Withdrawn")

    def test_after_back_the_forms_agree_with_the_list(self) -> None:
        self.visit("#/similar?seed=7")
        self.page.click(".filters summary")
        self.page.type("#filter-genre", "Soft" + Keys.ENTER)
        self.page.await_text(".filters summary", "(1)")
        self.page.driver.back()
        self.page.await_value("#filter-genre", "")
        self.page.texts(row("9"))

        self.page.type("[role=search] input", "ferry")
        self.page.await_texts(TITLES, ["Slow Ferry"])
        self.page.driver.back()
        self.page.await_value("[role=search] input", "")

    def test_a_file_dropped_again_after_reload_takes_its_old_place(self) -> None:
        self.visit("#/compare?a=1")
        self.drop(self.music / "cover.flac")
        self.page.texts(".verdict.version")
        self.page.driver.refresh()
        self.page.await_text("[data-role=b] [role=alert]", "Drop it on this page again")
        self.page.await_text("[data-role=a] .name", "Morning Tide")
        self.drop(self.music / "cover.flac")
        self.page.texts(".verdict.version")

    def test_typing_in_one_picker_outlasts_a_choice_in_the_other(self) -> None:
        self.visit("#/compare")
        self.page.type("#pick-b", "stud")
        self.page.type("#pick-a", "slow ferry" + Keys.ENTER)
        self.page.await_text("[data-role=a] .name", "Slow Ferry")
        self.page.await_value("#pick-b", "stud")


if __name__ == "__main__":
    unittest.main()
