"""The `nmsql` program, and `python -m nmsql`: first see that its arguments are text."""

import os
import re
import sys

from nmsql.cli import run


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # Python settles how arguments and paths are decoded as it starts, and ASCII can spell no Chinese.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for argument in sys.argv[1:]:
        # A file from a Windows archive may have such a name, and can be read all the same.
        if re.search("[\udc80-\udcff]", argument) and not os.path.lexists(argument):
            sys.exit(
                f"Error: {os.fsencode(argument)!r} is not {sys.getfilesystemencoding()} text, nor a file's name. "
                "Set LANG to your terminal's encoding, such as zh_CN.GBK."
            )
    run()


if __name__ == "__main__":
    main()
