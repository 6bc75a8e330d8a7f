"""Reading results."""

from nmsql.database.base import Base


class Querying(Base):
    pass
