"""The server's answers, against the OpenAPI file that it serves."""

import base64
import unittest
from typing import Any

import fastjsonschema
from akin_case import AkinCase, fetch_json


class OpenApi(AkinCase):
    def requests(self) -> dict[str, Any]:
        """One for each call, in an order in which they all succeed."""
        audio = base64.b64encode((self.music / "7.wav").read_bytes()).decode()
        seeds = {"seeds": [{"track_id": "1"}]}
        return {
            "Catalog/AddTrack": {"id": "new", "audio": audio, "metadata": {"mood": "calm"}},
            "Catalog/UpdateTrack": {"id": "new", "metadata": {"title": "New"}},
            "Catalog/AddJudgement": {"a": "1", "b": "7", "similar": True},
            "Catalog/ListJudgements": {},
            "Catalog/GetTrack": {"id": "1"},
            "Catalog/GetPreviews": {"ids": ["1"]},
            "Catalog/GetStatus": {},
            "Catalog/ListTracks": {},
            "Catalog/ListValues": {"column": "genre"},
            "Search/FindSimilar": {**seeds, "group": "ARTIST"},
            "Search/FindSimilarBatch": {"requests": [seeds, {"seeds": [{"track_id": "none"}]}]},
            "Search/FindVersions": seeds,
            "Search/Identify": {"audio": audio},
            "Search/Compare": {"a": {"track_id": "1"}, "b": {"track_id": "cover"}},
            "Search/MakePlaylist": {**seeds, "write_m3u": True},
            "Search/GetMap": seeds,
            "Search/ListDuplicates": {},
            "Search/ListNeighbors": {"k": 1},
            "Search/GetStyles": {},
            "Catalog/RemoveTracks": {"ids": ["new"]},
        }

    def test_every_request_and_answer_is_as_described(self) -> None:
        self.serve()
        _, description = fetch_json(self.url + "openapi.json")
        components = description["components"]
        for schema in components["schemas"].values():
            schema["additionalProperties"] = False

        def validate(value: Any, body: Any) -> None:
            schema = body["content"]["application/json"]["schema"]
            fastjsonschema.validate({"allOf": [schema], "components": components}, value)

        requests = self.requests()
        self.assertCountEqual(description["paths"], [f"/v1/{name}" for name in requests])
        for name, request in requests.items():
            with self.subTest(name):
                operation = description["paths"][f"/v1/{name}"]["post"]
                validate(request, operation["requestBody"])
                status, answer = fetch_json(f"{self.url}v1/{name}", request)
                self.assertEqual(status, 200, answer)
                validate(answer, operation["responses"]["200"])
        _, failure = fetch_json(f"{self.url}v1/Catalog/GetTrack", {"id": "none"})
        validate(failure, operation["responses"]["default"])
        self.assertIn("at most 1,000", str(components["schemas"]["FindSimilarRequest"]))


if __name__ == "__main__":
    unittest.main()
