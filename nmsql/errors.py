"""The one exception that nmsql raises on purpose."""


class NmsqlError(Exception):
    """Something the user can put right. The message names the cause and, where there is one, the option to use."""
