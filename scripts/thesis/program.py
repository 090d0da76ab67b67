"""Runs proust and returns its JSON."""

import hashlib
import json
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any
SEED = 1


class Failure(Exception):
    """A command failed. The message is for the user."""


@dataclass(frozen=True)
class Output:
    json: Json
    folder: Path  # The files that the command wrote.


@dataclass(frozen=True)
class Proust:
    binary: Path
    cache: Path

    def run(self, *arguments: str | int | Path) -> Output:
        """Each distinct command runs once, in a folder of its own."""
        words = [str(argument) for argument in arguments]
        folder = self.cache / hashlib.sha256(shlex.join(words).encode()).hexdigest()[:16]
        result = folder / "result.json"
        if not result.exists():
            shutil.rmtree(folder, ignore_errors=True)  # What an interrupted run left.
            folder.mkdir(parents=True)
            done = subprocess.run([self.binary, *words, "--json"], cwd=folder, text=True,
                                  stdin=subprocess.DEVNULL, capture_output=True, check=False)
            if done.returncode != 0:
                raise Failure(f"proust {shlex.join(words)} failed:\n{done.stderr.strip()}")
            result.write_text(done.stdout, encoding="utf-8")
        return Output(json.loads(result.read_text(encoding="utf-8")), folder)


def assignments(flag: str, values: Mapping[str, float], prefix: str = "") -> list[str]:
    return [word for name, value in values.items() for word in (flag, f"{prefix}{name}={value:g}")]


def models_flag(models: Iterable[str]) -> list[str]:
    return ["--models", ",".join(models)]


def tukey(anova: Json, model: str, rival: str) -> tuple[float, float]:
    """The model's mean less its rival's, and the p of that difference."""
    pair = next(p for p in anova["tukey"] if {p["first"], p["second"]} == {model, rival})
    return pair["difference"] * (1 if pair["second"] == model else -1), pair["p"]
