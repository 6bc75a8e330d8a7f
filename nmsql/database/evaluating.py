"""Measuring runs against labels."""

from nmsql.database.base import Base


class Evaluating(Base):
    pass
