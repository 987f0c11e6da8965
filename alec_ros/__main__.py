"""`python -m alec_ros` is `alec`."""

import sys

from alec_ros.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
