"""The pages in Chromium. The bats files prepare a directory, and name the class to run in it."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from browser import Browser, Server
from selenium.webdriver import Keys

FSCOV = os.environ["FSCOV"]


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.page = Browser()
        cls.addClassCleanup(cls.page.driver.quit)

    def tearDown(self):
        self.assertEqual(self.page.complaints(), [])


class OnDisk(PageTest):
    def open(self, view=""):
        self.page.open(f"{Path('site/index.html').resolve().as_uri()}#/{view}")

    def test_a_bar_leads_to_its_gates_and_on_to_the_source(self):
        self.open()
        self.page.wait_for(".card", "other is")
        self.page.click("#causes .wide [data-cause=Evolution] text")
        self.page.wait_for("h1", "6 uncovered lines behind 1 gate")
        self.page.click("a.gate")
        self.page.wait_for("h1", "blocks > 1000 was never true")
        self.page.click(".behind a")
        self.page.wait_for("aside", "main() calls grow()")
        self.assertEqual(self.page.texts("[data-line='5'].missed .tag"), ["✓Evolution"])
        self.assertEqual(self.page.texts("[data-line='3'] .hljs-keyword"), ["void", "int"])
        self.page.click("[data-line='27'] .tag a")
        self.page.wait_for("h1", "!buffer was never true")

    def test_a_covered_line_shows_its_count_and_its_tests(self):
        self.open("source?file=demo.c")
        self.page.click("[data-line='18'] code")
        self.assertEqual(self.page.texts(".tests span"), ["<b>sized"])
        self.page.press("j")
        self.assertEqual(self.page.texts(".selected .tag"), ["2"])
        self.page.driver.refresh()
        self.page.wait_for(".tests", "<b>plain <b>sized")

    def test_names_notes_and_source_stay_text(self):
        for view, text in [
            ("", "<i>r"),
            ("reviews", "<img src=x>"),
            ("source?file=demo.c&line=11", "<img src=x onerror"),
            ("gate?file=demo.c&line=19&gate=branch+blocks+>+1000+is+true", "<u>me"),
            ("<b>", "There is no page"),
        ]:
            self.open(view)
            self.page.wait_for("main", text)
            self.assertEqual(self.page.texts("main :is(i, b, u, img, form)"), [])

    def test_search_and_filters_are_in_the_url(self):
        self.open()
        self.page.press("/", "SHRI")
        self.page.wait_for("h1", "1 function")
        self.assertIn("q=SHRI", self.page.driver.current_url)
        self.open("files?q=demo/a")
        self.assertEqual(self.page.texts(".tabs [aria-current=true]"), ["bare"])
        self.open("gates")
        self.page.click("#filter-origin option:nth-child(2)")
        self.page.wait_for("h1", "5 uncovered lines behind 2 gates")
        self.assertIn("origin=rule", self.page.driver.current_url)
        self.open("gates?component=dir")
        self.page.wait_for("h1", "0 uncovered lines")

    def test_a_run_with_no_sources_still_has_counts(self):
        self.open("source?run=bare&file=fs/demo/a.c")
        self.page.wait_for("aside", "no source")
        self.assertEqual(self.page.texts(".tag"), ["1", "Unknown"])

    def test_no_page_is_wider_than_a_phone(self):
        self.page.resize(390, 800)
        self.addCleanup(self.page.resize, 1280, 800)
        for view in ["", "gates", "files", "reviews", "source?file=demo.c&line=5"]:
            self.open(view)
            self.assertLessEqual(self.page.run("return document.body.scrollWidth"), 390, view)

    def test_the_theme_switches_and_is_remembered(self):
        paper = "return getComputedStyle(document.body).backgroundColor"
        self.open()
        light = self.page.run(paper)
        self.page.click("#theme")
        self.open()
        self.assertNotEqual(self.page.run(paper), light)


class Served(PageTest):
    FIRST, SECOND, THIRD = "blocks > 1000", "blocks < 0", "!buffer"

    def setUp(self):
        self.db = f"{self.id()}.db"
        shutil.copy("fscov.db", self.db)
        self.start()
        self.addCleanup(self.stop)

    def start(self):
        self.server = Server(FSCOV, "--db", self.db, "--author", "ann")

    def stop(self):
        self.assertEqual(self.server.stop(), 0)

    def open(self, view):
        self.page.open(f"{self.server.url}#/{view}")

    def stored(self, columns="state, cause, author"):
        sql = f"SELECT {columns} FROM reviews ORDER BY number"
        return subprocess.check_output(["sqlite3", self.db, sql], text=True).splitlines()

    def go_to(self, name):
        self.page.click(f"#pages a[href^='#/{name}']")

    def test_a_review_outlives_the_server_and_can_be_undone(self):
        self.open("")
        self.page.wait_for("tr", "older format 0.0%")
        self.go_to("queue")
        self.page.wait_for("h1", self.FIRST)
        self.page.press("4", "n", "an old <disk>", Keys.ENTER)
        self.page.wait_for("h1", self.SECOND)
        self.page.wait_for(".progress", "54.5% reviewed: 6 of 11 lines. 2 gates left.")
        self.go_to("")
        self.page.wait_for("tr", "older format 54.5%")

        self.stop()
        self.start()
        self.open("gates?origin=review")
        self.page.click("a.gate")
        self.page.wait_for(".history", "Evolution Undo an old <disk> ann")
        self.page.press("u")
        self.page.wait_for(".history", "undone")
        self.assertNotIn("Evolution", self.page.texts(".facts")[0])
        self.go_to("")
        self.page.wait_for("tr", "older format 0.0%")
        self.assertEqual(self.stored(), ["undone|Evolution|ann", "undo||ann"])

    def test_the_queue_accepts_skips_changes_and_undoes(self):
        self.open("queue")
        for keys, then in [
            ("s", self.SECOND),
            ("a", self.THIRD),
            ("22" + Keys.ENTER, self.FIRST),
            ("u", self.THIRD),
            ("a", self.FIRST),
            ("a", "No gate is waiting"),
        ]:
            self.page.press(keys)
            self.page.wait_for("h1", then)
        self.assertEqual(self.stored("state, line, subcause")[1], "undone|26|os")
        self.go_to("reviews")
        self.page.wait_for("tr", "ann and (rules) 11 100.0%")

    def test_a_second_tab_does_not_overwrite_what_it_has_not_seen(self):
        driver = self.page.driver
        self.open("queue")
        first_tab = driver.current_window_handle
        driver.switch_to.new_window("tab")
        self.open("queue")
        self.page.press("4", Keys.ENTER)
        self.page.wait_for("h1", self.SECOND)
        self.assertEqual(self.page.complaints(), [])
        driver.close()

        driver.switch_to.window(first_tab)
        self.page.click("[name=author]")
        self.page.press(Keys.END, "e", Keys.ESCAPE, "3", "n", "mine", Keys.ENTER)
        self.page.wait_for(".conflict", "ann has changed this")
        self.page.wait_for(".history", "Evolution")
        self.assertEqual(self.stored(), ["current|Evolution|ann"])
        self.page.press(Keys.ENTER)
        self.page.wait_for("h1", self.SECOND)
        self.assertEqual(self.stored("state, author, note"), ["replaced|ann|", "current|anne|mine"])

    def test_lines_and_functions_are_reviewed_in_the_source(self):
        self.open("source?file=demo.c&line=5")
        self.page.press("J", "4", Keys.ENTER)
        self.page.wait_for("[data-line='6'] .tag", "✓Evolution")
        self.page.press("]")
        self.page.wait_for("h2", "Line 9")
        self.page.click("[name=scope] option:nth-child(2)")
        self.page.press(Keys.ESCAPE, "7", Keys.ENTER)
        self.page.wait_for("[data-line='12'] .tag", "✓OutOfScope")
        self.assertEqual(self.stored("kind, line, last_line"), ["lines|5|6", "function|9|12"])


unittest.main()
