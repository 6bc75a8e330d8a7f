"""`python -m nmsql`."""

from nmsql.cli import run

if __name__ == "__main__":
    run()
