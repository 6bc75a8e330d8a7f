"""Scoring runs."""

from nmsql.database.base import Base


class Scoring(Base):
    pass
