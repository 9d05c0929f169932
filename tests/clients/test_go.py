"""A Go client that is generated from the protos as they are."""

import os
import shutil
import subprocess
import unittest

from akin_case import ENVIRONMENT, ROOT, AkinCase


class GoClient(AkinCase):
    def test_it_gets_the_answer_that_the_command_gives(self) -> None:
        module = shutil.copytree(ROOT / "tests/clients/go", self.folder / "module")
        plugins = self.folder / "bin"
        path = f"{plugins}:{os.environ['PATH']}"

        def run(*command: str | os.PathLike[str]) -> str:
            environment = {**ENVIRONMENT, "GOBIN": str(plugins), "PATH": path}
            return subprocess.check_output(command, cwd=module, env=environment, text=True)

        run("go", "install", "tool")
        protos = sorted(ROOT.glob("proto/akin/v1/*.proto"))
        run("protoc", f"--proto_path={ROOT}/proto", "--go_out=.", "--go-grpc_out=.", *protos)
        run("go", "vet", ".")
        self.serve()
        ids = run("go", "run", ".", self.address, "1").splitlines()
        self.assertEqual(ids, self.similar_ids("1"))


if __name__ == "__main__":
    unittest.main()
