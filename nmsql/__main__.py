"""`python -m nmsql`."""

from nmsql.cli import main

if __name__ == "__main__":
    main(prog_name="nmsql")
