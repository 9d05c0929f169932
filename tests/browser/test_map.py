import unittest

from page_case import TITLES, PageCase
from selenium.webdriver import Keys


class Map(PageCase):
    def setUp(self) -> None:
        super().setUp()
        self.serve()

    def test_a_dot_on_the_map_is_named_and_plays_with_its_neighbours_listed(self) -> None:
        self.visit("#/map")
        self.assertCountEqual(self.page.texts(".legend button")[:2], ["Bright", "Soft"])
        self.page.texts(".variance .curve")
        self.page.until(
            lambda: self.page.run("return document.querySelector('canvas').width > 300"), "dots"
        )
        self.page.type("canvas", Keys.LEFT)
        title = self.page.texts(".ring strong")[0]
        ring = self.page.run("return document.querySelector('.ring').getBoundingClientRect()")
        self.page.click("h1")
        self.page.until(lambda: self.page.count(".ring") == 0, "no ring")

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
        self.page.click(".styles option[value=lyrics]")
        self.page.await_text(".styles > .faint", "lyrics")

    def test_zooming_keeps_the_ringed_dot_of_a_genre_in_sight(self) -> None:
        self.visit("#/map?only=Soft")
        self.page.type("canvas", Keys.LEFT)
        title = self.page.texts(".ring strong")[0]
        self.page.await_text(".ring span", "Soft")
        self.page.press("+++")
        canvas = self.page.find("canvas[data-zoom='8']").rect
        ring = self.page.find(".ring").rect
        self.assertTrue(0 < ring["x"] - canvas["x"] < canvas["width"])
        self.assertTrue(0 < ring["y"] - canvas["y"] < canvas["height"])
        self.page.press(Keys.ENTER)
        self.await_playing(title)

    def test_a_pinch_zooms(self) -> None:
        self.visit("#/map")
        canvas = self.page.find("canvas[data-zoom='1']")
        self.page.until(lambda: canvas.get_property("width") != 300, "dots")
        pinch = self.page.actions().w3c_actions
        for side in (-1, 1):
            finger = pinch.add_pointer_input("touch", f"finger {side}")
            finger.create_pointer_move(0, 30 * side, 0, canvas)
            finger.create_pointer_down(button=0)
            finger.create_pointer_move(100, 120 * side, 0, canvas)
            finger.create_pointer_up(0)
        pinch.perform()
        self.page.until(lambda: float(canvas.get_attribute("data-zoom") or 0) > 2, "a zoom")


if __name__ == "__main__":
    unittest.main()
