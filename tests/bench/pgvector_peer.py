"""A PostgreSQL server of its own, holding exported vectors under pgvector's HNSW index."""

import os
import re
import socket
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "shared_buffers": "4GB",
    "maintenance_work_mem": "4GB",
    "max_wal_size": "8GB",
    "fsync": "off",
    "jit": "off",
}

# The seed itself comes back first, so eleven are asked for.
NEAREST = (
    "SELECT id FROM tracks ORDER BY embedding <#> "
    "(SELECT embedding FROM queries WHERE id = {}) LIMIT 11;\n"
)


def copy_data(vectors: Any) -> bytes:
    """Rows of a number and a halfvec, in the binary format of COPY."""
    count, columns = vectors.shape
    layout = [("fields", ">i2"), ("id", ">i4", 2), ("bytes", ">i4"), ("size", ">i2", 2)]
    rows = np.zeros(count, [*layout, ("values", ">f2", columns)])
    rows["fields"], rows["bytes"], rows["size"] = 2, 4 + 2 * columns, (columns, 0)
    rows["id"] = np.column_stack([np.full(count, 4), np.arange(count)])
    rows["values"] = vectors
    return b"".join([b"PGCOPY\n\xff\r\n\0", bytes(8), rows.data, struct.pack(">h", -1)])


class Pgvector:
    """`programs` is PostgreSQL's bin folder. The index is built once, and kept in `data`."""

    def __init__(self, programs: Path, data: Path, vectors: Any, queries: Any) -> None:
        self.programs, self.data, self.query_count = programs.resolve(), data, len(queries)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.login = ["--host", "127.0.0.1", "--port", str(port), "--username", "bench"]
        if not data.exists():
            data.mkdir()
            if os.geteuid() == 0:
                subprocess.run(["chown", "nobody", data], check=True)
            self.control("initdb", "--options=--username=bench --auth=trust")
        options = " ".join(f"-c {name}='{value}'" for name, value in SETTINGS.items())
        self.control("start", f"--options=-p {port} {options}", f"--log={data}/log")
        self.sql("CREATE EXTENSION IF NOT EXISTS vector")
        self.load("queries", queries)
        if not self.sql("SELECT to_regclass('by_sound')").strip():
            self.load("tracks", vectors)
            self.sql("CREATE INDEX by_sound ON tracks USING hnsw (embedding halfvec_ip_ops)")

    def __enter__(self) -> Pgvector:
        return self

    def __exit__(self, *_: object) -> None:
        self.control("stop")

    def control(self, *arguments: str) -> None:
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        command = [str(self.programs / "pg_ctl"), "--silent", f"--pgdata={self.data}", *arguments]
        subprocess.run(command, check=True, user=user, cwd="/")

    def client(self, program: str, options: Sequence[str], given: bytes, breadth: int) -> str:
        return subprocess.run(
            [self.programs / program, *self.login, *options, "postgres"],
            input=given,
            env={**os.environ, "PGOPTIONS": f"-c hnsw.ef_search={breadth}"},
            check=True,
            stdout=subprocess.PIPE,
        ).stdout.decode()

    def sql(self, statement: str, given: bytes = b"") -> str:
        return self.client("psql", ["-qtAX", "--command", statement], given, 40)

    def load(self, table: str, vectors: Any) -> None:
        columns = f"id int PRIMARY KEY, embedding halfvec({vectors.shape[1]}) STORAGE PLAIN"
        self.sql(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({columns})")
        self.sql(f"COPY {table} FROM STDIN (FORMAT binary)", copy_data(vectors))
        self.sql(f"VACUUM ANALYZE {table}")

    def nearest(self, breadth: int) -> list[list[int]]:
        script = "".join(
            NEAREST.format(query) + "\\echo end\n" for query in range(self.query_count)
        )
        answers = self.client("psql", ["-qtAX"], script.encode(), breadth).split("end\n")[:-1]
        return [list(map(int, answer.split())) for answer in answers]

    def queries_a_second(self, breadth: int, clients: int, seconds: int) -> float:
        script = f"\\set query random(0, {self.query_count - 1})\n" + NEAREST.format(":query")
        options = ["-n", "-Mprepared", "-f-", f"-c{clients}", f"-T{seconds}"]
        found = re.search(
            r"tps = ([\d.]+)", self.client("pgbench", options, script.encode(), breadth)
        )
        assert found is not None
        return float(found[1])
