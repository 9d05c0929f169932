"""Rolls new catalogues out to two read-only replicas behind HAProxy, under gRPC and HTTP load.

It follows the steps in docs/serving.md, with deploy/haproxy/akin.cfg on free ports, and fails if
any query does. The catalogues are synthetic.
"""

import argparse
import contextlib
import json
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import harness
import synthetic
from harness import AKIN, BUILD, ROOT
from served import Client, Server

DRIVER = BUILD / "tests/drive_server"
CLIP_SECONDS = 30
CLIENTS = 2  # For each protocol.
PAUSE_SECONDS = 2  # For HAProxy to see a change, and for calls on their way to arrive.
DRIVE_SECONDS = 20  # The gRPC load comes in runs of this length.

# As in the configuration: gRPC, then HTTP.
FRONT_PORTS = ("50051", "8080")
REPLICA_PORTS = {"a": ("50061", "8061"), "b": ("50062", "8062")}


def free_addresses(ports: list[str]) -> dict[str, str]:
    with contextlib.ExitStack() as stack:
        held = {port: stack.enter_context(socket.create_server(("127.0.0.1", 0))) for port in ports}
        return {port: f"127.0.0.1:{held[port].getsockname()[1]}" for port in ports}


class Cluster:
    def __init__(self, stack: contextlib.ExitStack, folder: Path, db: Path) -> None:
        self.stack = stack
        self.addresses = free_addresses([*FRONT_PORTS, *REPLICA_PORTS["a"], *REPLICA_PORTS["b"]])
        self.grpc_address, self.address = (self.addresses[port] for port in FRONT_PORTS)
        self.replicas = {name: self.start(name, db) for name in REPLICA_PORTS}

        self.control = str(folder / "haproxy.sock")
        text = (ROOT / "deploy/haproxy/akin.cfg").read_text()
        text = re.sub(r"127\.0\.0\.1:(\d+)", lambda found: self.addresses[found[1]], text)
        (folder / "akin.cfg").write_text(text.replace("/run/haproxy/akin.sock", self.control))
        balancer = stack.enter_context(subprocess.Popen(["haproxy", "-f", folder / "akin.cfg"]))
        stack.callback(balancer.terminate)
        time.sleep(PAUSE_SECONDS)

    def start(self, name: str, db: Path) -> Server:
        listen, http = (self.addresses[port] for port in REPLICA_PORTS[name])
        return self.stack.enter_context(Server(db, "--read-only", listen=listen, http=http))

    def set_state(self, name: str, state: str) -> None:
        with socket.socket(socket.AF_UNIX) as control:
            control.connect(self.control)
            control.sendall(f"set server http/{name} state {state}\n".encode())
            if complaint := control.recv(1000).strip():
                sys.exit(complaint.decode())
        time.sleep(PAUSE_SECONDS)

    def roll_out(self, db: Path) -> None:
        for name, old in self.replicas.items():
            self.set_state(name, "maint")
            old.process.terminate()
            old.process.wait()
            self.replicas[name] = self.start(name, db)
            self.set_state(name, "ready")


def publish_editions(folder: Path, sample: Path, tracks: int) -> Iterator[Path]:
    """Two backups with different models: the second has a tenth more tracks."""
    db = folder / "catalogue"
    for count in (tracks, tracks + tracks // 10):
        edition = folder / f"edition-{count}"
        if not edition.exists():
            synthetic.merge_tracks(db, sample, count, CLIP_SECONDS, "--store-only")
            harness.output_of([AKIN, "refit", "--db", db])
            harness.output_of([AKIN, "backup", edition, "--db", db])
        yield edition


def ask_over_http(address: str, requests: list[dict[str, Any]], done: Event) -> list[str]:
    """Returns the model of each answer."""
    client = Client(address)
    models: list[str] = []
    while not done.is_set():
        request = requests[len(models) % len(requests)]
        models.append(client.call("Search/FindSimilar", request)["model_id"])
    return models


def ask_over_grpc(address: str, requests: list[dict[str, Any]], done: Event) -> float:
    """Returns about how many calls it made."""
    driver = [str(word) for word in (DRIVER, address, CLIENTS, 0, DRIVE_SECONDS)]
    lines = "\n".join(map(json.dumps, requests))
    calls = 0.0
    while not done.is_set():
        calls += DRIVE_SECONDS * float(harness.output_of(driver, lines).split()[0])
    return calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    synthetic.add_options(parser, 10_000)
    parser.add_argument("--rollouts", type=int, default=5, help="to and fro between two")
    options = parser.parse_args()
    subprocess.run([ROOT / "scripts/install-packages", "rollout"], check=True)
    harness.build("akin", "drive_server")
    sample = synthetic.sample_real_music(options.music)
    requests = [{"seeds": [{"track_id": str(n)}]} for n in range(0, options.tracks, 7)]

    with synthetic.workspace(options.keep) as folder, contextlib.ExitStack() as stack:
        editions = list(publish_editions(folder, sample, options.tracks))
        cluster = Cluster(stack, folder, editions[0])
        pool = stack.enter_context(ThreadPoolExecutor(CLIENTS + 1))
        done = Event()
        stack.callback(done.set)
        # Each client throws at its first failed call, and `result` passes that on.
        grpc = pool.submit(ask_over_grpc, cluster.grpc_address, requests, done)
        http = [pool.submit(ask_over_http, cluster.address, requests, done) for _ in range(CLIENTS)]
        for rollout in range(1, options.rollouts + 1):
            cluster.roll_out(editions[rollout % 2])
        done.set()

        grpc_calls = grpc.result()
        by_model = Counter(model for client in http for model in client.result())
        if len(by_model) != len(editions):
            sys.exit(f"the answers came from these models: {by_model}")
        print(f"No query failed in {options.rollouts} rollouts:", end=" ")
        print(f"about {grpc_calls:,.0f} over gRPC, and {by_model.total():,} over HTTP.")


if __name__ == "__main__":
    main()
