"""Times `akin learn` on a synthetic catalogue in which every track is labelled."""

import argparse
import json

import harness
import synthetic
from harness import AKIN, Command

CLIP_SECONDS = 30


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench learn", description=__doc__)
    synthetic.add_options(parser, 100_000)
    options = parser.parse_args()

    harness.build("akin")
    sample = synthetic.sample_real_music(options.music)
    with synthetic.workspace(options.keep) as folder:
        akin: Command = [AKIN, "--db", folder / "catalogue"]
        if not (folder / "catalogue").exists():
            synthetic.merge_tracks(
                folder / "catalogue", sample, options.tracks, CLIP_SECONDS, "--store-only"
            )

        def show_cost(*arguments: str) -> None:
            cost = harness.measure([*akin, *arguments])
            learned = json.loads(harness.output_of([*akin, "status", "--json"]))["learned_from"]
            harness.show(
                f"`{' '.join(arguments)}`: s; CPU s; peak MB; learned",
                f"{cost.wall_seconds:.0f}; {cost.cpu_seconds:.0f}; {cost.peak_bytes / 1e6:.0f}; "
                + (", ".join(learned) or "nothing"),
            )

        # The first run also fits the model and builds the indexes, which `merge` was spared.
        show_cost("learn", "--from", "pace")
        show_cost("learn", "--from", "region")  # Random, so it should be declined.
        show_cost("styles")


if __name__ == "__main__":
    main()
