"""Generates the akin.v1 modules from the checkout's proto folder, as the wheel is built."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GenerateModules(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        out = Path(self.scratch.name)
        protos = Path(self.root).resolve().parents[1] / "proto"
        kinds = ["python", "grpc_python", "mypy", "mypy_grpc"]
        command = [sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={protos}"]
        command += [f"--{kind}_out={out}" for kind in kinds]
        subprocess.run([*command, *sorted(protos.glob("akin/v1/*.proto"))], check=True)
        (out / "akin/v1/__init__.py").touch()
        build_data["force_include"][str(out / "akin/v1")] = "akin/v1"
