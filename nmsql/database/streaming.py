"""Verdicts as rows arrive."""

from nmsql.database.base import Base


class Streaming(Base):
    pass
