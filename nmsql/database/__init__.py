"""`Database`, the one public class. Its methods are grouped by stage, as the commands are in `nmsql.cli`."""

from nmsql.database.demo import Demo
from nmsql.database.evaluating import Evaluating
from nmsql.database.ingesting import Ingesting
from nmsql.database.publishing import Publishing
from nmsql.database.querying import Querying
from nmsql.database.scoring import Scoring
from nmsql.database.stopwords import Stopwords
from nmsql.database.streaming import Streaming


class Database(Demo, Streaming, Evaluating, Scoring, Stopwords, Ingesting, Publishing, Querying):
    """A DuckDB file of documents and their scores. Each command is the method of the same name."""
