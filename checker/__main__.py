import sys

from checker.cli import launch

if __name__ == "__main__":
    sys.exit(launch())
