"""Choosing the column for each role."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.read.faults import InputError
from nmsql.read.names import candidates, key
from nmsql.read.options import ROLES, Options
from nmsql.read.sheet import Column, Sheet, blank_as_null, shortened, trimmed
from nmsql.wording import listed

_CLOCK = r"(?i)^(上午|下午)? ?\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?$"


class Columns:
    """The cells of a sheet by role. Values are trimmed, and null where blank."""

    def __init__(self, sheet: Sheet, options: Options, *, must_exist: bool, needs_text: bool) -> None:
        self._sheet = sheet
        self._options = options
        self._trimmed: dict[str, Column] = {}
        self._synonyms: dict[str, list[str]] = {}
        self.notes: list[str] = []
        self.chosen: dict[str, str] = {}
        for role in ROLES:
            if given := getattr(options, role):
                self._choose_given(role, given, must_exist)
        # Ids are judged within topics, so they come last.
        for role in sorted(ROLES, key=lambda role: role == "id"):
            if getattr(options, role) is None and (name := self._best(role)) is not None:
                self.chosen[role] = name
        if not needs_text:
            self.chosen.pop("text", None)
        elif "text" not in self.chosen:
            if "title" not in self.chosen:
                raise InputError(f"no column looks like the text. Name it with --text. {self._listing()}")
            self.chosen["text"] = self.chosen["title"]
        self.chosen = {role: self.chosen[role] for role in ROLES if role in self.chosen}
        if options.label is None and "label" not in self.chosen and "label" in map(key, sheet.names):
            self.notes.append("The column 'label' was not used. If it says whether a row is novel, add --label label.")

    def values(self, role: str) -> Column:
        """The role's column, with its gaps filled from its synonyms, as records from several sources need."""
        name = self.chosen[role]
        values = self.named(name)
        if role == "time" and (joined := self._with_date(values)) is not None:
            return joined
        for other in self._synonyms.get(role, ()):
            if values.null_count and other != name:
                values = pc.coalesce(values, self.named(other))
        return values

    def named(self, name: str) -> Column:
        if name not in self._trimmed:
            self._trimmed[name] = self._gathered(name, trimmed)
        return self._trimmed[name]

    def texts(self, name: str) -> Column:
        """Texts are kept to the letter, except in a table, where people pad cells."""
        return self.named(name) if self._sheet.is_table else self._gathered(name, blank_as_null)

    def _gathered(self, name: str, tidy: Callable[[Column], Column]) -> Column:
        """A column, with its gaps filled from those that spell the same name another way."""
        spellings = [name, *(other for other in self._sheet.cells if other != name and key(other) == key(name))]
        columns = [tidy(self._sheet.cells[spelling]) for spelling in spellings]
        return pc.coalesce(*columns) if len(columns) > 1 else columns[0]

    def spare_texts(self) -> list[str]:
        """The columns to turn to, in order, for a row whose text is blank."""
        spare = self._unclaimed("text") if self._options.text is None else []
        if "title" in self.chosen:
            spare.append(self.chosen["title"])
        return [name for name in spare if key(name) != key(self.chosen["text"])]

    def _choose_given(self, role: str, given: str, must_exist: bool) -> None:
        matches = [name for name in self._sheet.cells if key(name) == key(given)]
        if matches:
            self.chosen[role] = given if given in matches else matches[0]
        elif must_exist or role == "text":
            raise InputError(f"it has no column {given!r} for --{role}. {self._listing()}")

    def _unclaimed(self, role: str) -> list[str]:
        claimed = set(self.chosen.values())
        return [name for name in candidates(role, self._sheet.cells) if name not in claimed]

    def _best(self, role: str) -> str | None:
        names = self._unclaimed(role)
        if role == "topic":
            names = [name for name in names if self._groups_rows(name)]
        self._synonyms[role] = names
        if len(names) <= 1:
            return names[0] if names else None
        if role == "id":
            return max(names, key=self._distinct_ids)
        most = max(map(self._filled, names))
        # A body with a few gaps is better than a summary with none.
        return next(name for name in names if self._filled(name) * 2 > most or not most)

    def _filled(self, name: str) -> int:
        return len(self.named(name)) - int(self.named(name).null_count)

    def _distinct_ids(self, name: str) -> int:
        ids = self.named(name)
        if "topic" in self.chosen:
            ids = pc.binary_join_element_wise(self.values("topic").fill_null(""), ids, "\0")
        return int(pc.count_distinct(ids).as_py())

    def _groups_rows(self, name: str) -> bool:
        """主题 is also a subject line. Taken for the topic, it would leave every row alone, and so novel."""
        filled = self._filled(name)
        if key(name).startswith("topic") or filled < 10 or pc.count_distinct(self.named(name)).as_py() < 0.8 * filled:
            return True
        self.notes.append(f"The column {name!r} was not used, as few of its values repeat. To use it: --topic {name}.")
        return False

    def _with_date(self, times: Column) -> Column | None:
        """Spreadsheets often keep the day in one column and the time of day in another."""
        others = [name for name in candidates("time", self._sheet.cells) if name != self.chosen["time"]]
        days = [name for name in others if key(name).endswith(("date", "日期"))]
        if days and self._is_clock(times):
            day, clock = days[0], self.chosen["time"]
        elif clocks := [name for name in others if self._options.time is None and self._is_clock(self.named(name))]:
            day, clock = self.chosen["time"], clocks[0]
        else:
            return None
        self.chosen["time"] = f"{day} + {clock}"
        midnight_free = pc.replace_substring_regex(self.named(day), r"[T ]00:00:00(\.0+)?$", "")
        return pc.coalesce(pc.binary_join_element_wise(midnight_free, self.named(clock), " "), self.named(day))

    @staticmethod
    def _is_clock(values: Column | pa.Array) -> bool:
        return bool(pc.all(pc.match_substring_regex(values.drop_null()[:100], _CLOCK), min_count=1).as_py())

    def _listing(self) -> str:
        names = self._sheet.names
        hint = " If every line is a text, add --input-format text." if len(names) == 1 else ""
        return f"Its columns are: {listed(list(map(shortened, names)), 30) or 'none'}.{hint}"
