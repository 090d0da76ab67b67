"""Claims, verdicts and their Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

LEVEL = 0.05


@dataclass
class Section:
    title: str
    text: str
    header: Sequence[str]
    rows: list[list[str]] = field(default_factory=list)
    claims: list[list[str]] = field(default_factory=list)
    figures: dict[str, Path] = field(default_factory=dict)  # By file name, without .svg.

    def judge(self, claim: str, checks: Sequence[bool]) -> None:
        verdict = ("Holds" if all(checks) else "Holds in part" if 2 * sum(checks) >= len(checks)
                   else "Mostly fails" if any(checks) else "Does not hold")
        self.claims.append([claim, f"{sum(checks)} of {len(checks)}", f"**{verdict}**"])

    def markdown(self) -> str:
        images = [f"![{name.replace('-', ' ')}](images/thesis/{name}.svg)" for name in self.figures]
        return "\n\n".join([f"## {self.title}", self.text, table(self.header, self.rows), *images])


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def yes(check: bool) -> str:
    return "yes" if check else "no"
