"""Stop lists: judging them and deriving them."""

from nmsql.database.base import Base


class Stopwords(Base):
    pass
