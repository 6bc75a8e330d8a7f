"""Putting documents in and taking them out."""

from nmsql.database.base import Base


class Ingesting(Base):
    pass
