"""A run's settings: the profiles that supply them, and how the user's options override those."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from datetime import timedelta
from typing import Any, Literal

from nmsql.errors import NmsqlError

# A score this close to the threshold counts as equal to it, and so as a repeat.
TOLERANCE = 1e-9
# Windows are stored in 32 bits.
LONGEST_WINDOW = 2_000_000_000

CHOICES = {
    "profile": ("default", "paper", "paper-rule1"),
    "level": ("document", "sentence"),
    "history": ("seen", "delivered"),
    "segmenter": ("rjieba", "jieba", "boundary"),
}
# Part-of-speech rules: the families of tags that each keeps or, after a minus sign, drops.
POS_RULES = {"rule1": "-r,u,y,c,p,w", "rule2": "n,v,a,d", "all": "-w"}
SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

Window = int | Literal["all"]


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run's scores. Lists are held by content, so editing a file changes no run."""

    profile: str
    level: str
    history: str
    window: int | None
    threshold: float
    pos: str
    within: int | None = None
    segmenter: str = "rjieba"
    dictionary: tuple[str, ...] = ()
    stopwords: tuple[str, ...] = ()
    builtin_stopwords: bool = True
    weights: str | None = None

    @classmethod
    def of(cls, chosen: dict[str, Any]) -> "Settings":
        """The settings of the chosen profile, under the user's other choices."""
        profile, level = chosen.get("profile", "default"), chosen.get("level", "document")
        values: dict[str, Any] = {"history": "seen", "window": 1000, "threshold": 0.5, "pos": "all"}
        if profile != "default":
            values = {
                "history": "delivered",
                "window": 10 if level == "document" else 1000,
                "threshold": 0.45,
                "pos": "rule2" if profile == "paper" else "rule1",
            }
        if chosen.get("within"):
            values["window"] = None
        values |= {"profile": profile, "level": level} | chosen
        for name in ("dictionary", "stopwords"):
            values[name] = tuple(values.get(name, ()))
        return cls(**values)

    @property
    def is_paper(self) -> bool:
        return self.profile != "default"

    @property
    def is_unlimited(self) -> bool:
        """Nothing ever leaves the history, so the search for matches may take short cuts."""
        return self.window is None and self.within is None

    @property
    def tags(self) -> tuple[list[str] | None, list[str]]:
        """The tags to keep (None for any), and those to drop."""
        rule = POS_RULES.get(self.pos, self.pos)
        tags = rule.lstrip("-").split(",")
        return (None, tags) if rule.startswith("-") else (tags, [])


def choose(stored: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """A run's choices after a command. Options left out keep their values, and another profile resets them."""
    given = {name: _checked(name, value) for name, value in options.items() if value is not None}
    if given.get("profile") not in (None, stored.get("profile", "default")):
        stored = {}
    chosen = stored | given
    is_default = chosen.get("profile", "default") == "default"
    if is_default and "pos" in chosen:
        raise NmsqlError("--pos belongs to the paper's method: add --profile paper.")
    if not is_default and "weights" in chosen:
        raise NmsqlError("--weights belongs to the default profile: the paper's method has none.")
    return json.loads(json.dumps(chosen))


def _checked(name: str, value: Any) -> Any:
    if name not in {field.name for field in fields(Settings)}:
        raise NmsqlError(f"There is no setting called {name!r}.")
    if name in CHOICES and value not in CHOICES[name]:
        raise NmsqlError(f"--{name} is one of {', '.join(CHOICES[name])}, not {value!r}.")
    checks: dict[str, Callable[[Any], Any]] = {
        "window": _window,
        "within": _within,
        "threshold": checked_threshold,
        "pos": _pos,
    }
    return checks[name](value) if name in checks else value


def _window(value: Window | str) -> int | None:
    text = str(value).strip().lower()
    if text == "all":
        return None
    if not re.fullmatch("[0-9]{1,10}", text) or not 1 <= int(text) <= LONGEST_WINDOW:
        raise NmsqlError(f"--window is a number of items from 1 to {LONGEST_WINDOW:,}, or `all`, not {value!r}.")
    return int(text)


def seconds_in(span: str) -> int | None:
    """The length of a span such as `24h`, or None if that is not one from a second to a thousand years."""
    units = "s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?"
    match = re.fullmatch(rf"([0-9]{{1,12}}(?:\.[0-9]+)?) *({units})", span.strip().lower())
    seconds = round(float(match[1]) * SECONDS[match[2][0]]) if match else 0
    return seconds if 1 <= seconds <= 1000 * 365 * SECONDS["d"] else None


def _within(value: str | timedelta) -> int | None:
    text = f"{value.total_seconds():f}s" if isinstance(value, timedelta) else str(value)
    seconds = seconds_in(text)
    if seconds is None and text.strip().lower() != "all":
        raise NmsqlError(f"--within is a length of time such as 90m, 24h, 7d or 2w, or `all`, not {value!r}.")
    return seconds


def checked_threshold(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise NmsqlError(f"--threshold is a number from 0 to 1, not {value!r}.")
    return float(value)


def _pos(value: str | list[str]) -> str:
    text = ",".join(re.split(r"[\s,，]+", (value if isinstance(value, str) else ",".join(value)).strip().lower()))
    if text not in POS_RULES and not re.fullmatch(r"-?[a-z]+(,[a-z]+)*", text):
        raise NmsqlError(f"--pos is rule1, rule2, all, tags to keep (n,v) or tags to drop (-r,u), not {value!r}.")
    return text
