"""The options that make up a run's settings, for every command that scores."""

from typing import Any

import click

from nmsql.cli.options import FILE, Command
from nmsql.settings import CHOICES

_FILES: dict[str, Any] = {"type": FILE, "multiple": True, "callback": lambda _, __, paths: list(paths) or None}

_OPTIONS: dict[str, dict[str, Any]] = {
    "profile": {"help": "The method. Another profile resets the other settings.  [default: default]"},
    "level": {"help": "Give a verdict to each input row, or to each of its sentences.  [default: document]"},
    "history": {
        "help": "Compare with all earlier items, or only those judged novel.  [default: seen; paper: delivered]"
    },
    "window": {"metavar": "N|all", "help": "How many items history holds.  [default: 1000; paper's documents: 10]"},
    "within": {"metavar": "SPAN|all", "help": "How old history may be: 90m, 24h, 7d. Alone, it lifts the window."},
    "threshold": {"type": float, "help": "An item is novel if it scores above this.  [default: 0.5; paper: 0.45]"},
    "pos": {
        "metavar": "RULE",
        "help": "The paper's Chinese words: rule1, rule2, all, or tags (n,v keeps; -r,u drops).",
    },
    "segmenter": {"help": "What cuts Chinese into words.  [default: rjieba]"},
    "dictionary": _FILES | {"help": "Your own words, as lines of `word [frequency] [tag]`. May be repeated."},
    "stopwords": _FILES | {"help": "Words to ignore, one to a line. May be repeated."},
    "builtin_stopwords": {
        "default": None,
        "help": "Whether the paper's profiles use the shipped lists.  [default: yes]",
    },
    "weights": {"type": FILE, "help": "Weights for the default profile, from `nmsql fit`."},
}


def score_options(command: Command) -> Command:
    """Passes each option as the keyword that `Database.score` takes, or None if it was left out."""
    for name, details in reversed(_OPTIONS.items()):
        flag = "--builtin-stopwords/--no-builtin-stopwords" if name == "builtin_stopwords" else f"--{name}"
        choice: dict[str, Any] = {"type": click.Choice(CHOICES[name], case_sensitive=False)} if name in CHOICES else {}
        command = click.option(flag, **choice, **details)(command)
    return command
