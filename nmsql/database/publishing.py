"""The site."""

from nmsql.database.base import Base


class Publishing(Base):
    pass
