"""The package in client/python, installed as its users install it."""

import subprocess
import sys
import unittest

from akin_case import ENVIRONMENT, ROOT, AkinCase

PROGRAM = """
import sys
from akin import Client
from akin.v1.search_pb2 import FindSimilarRequest

with Client(sys.argv[1], token="secret") as client:
    client.add_track(sys.argv[2], "new", {"title": "New"})
    answer = client.search.FindSimilar(FindSimilarRequest(seeds=[{"track_id": "new"}], k=5))
    print(*(match.track.id for match in answer.matches), sep="\\n")
"""


class PythonPackage(AkinCase):
    def test_it_streams_a_track_asks_about_it_and_is_typed(self) -> None:
        site = self.folder / "site"
        install = ["pip", "install", "--quiet", "--no-deps", "--target", str(site)]
        subprocess.run([sys.executable, "-m", *install, ROOT / "client/python"], check=True)
        self.serve(AKIN_TOKEN="secret")
        environment = {**ENVIRONMENT, "PYTHONPATH": str(site)}

        command = [sys.executable, "-c", PROGRAM, self.address, f"{self.music}/7.wav"]
        lines = subprocess.check_output(command, env=environment, text=True).splitlines()
        self.assertEqual(lines, self.similar_ids("new", "-k", "5"))

        program = "import akin; reveal_type(akin.Client('').add_track('').tempo_bpm)"
        check = [sys.executable, "-m", "mypy", "--command", program]
        types = subprocess.check_output(check, env=environment, cwd=self.folder, text=True)
        self.assertRegex(types, r'Revealed type is "(builtins\.)?float"')


if __name__ == "__main__":
    unittest.main()
