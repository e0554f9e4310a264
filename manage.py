#!/usr/bin/env python3
"""The `genius-archive` command, run from a checkout."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # Use the environment that scripts/serve made, unless the caller chose another.
    python = Path(__file__).resolve().parent / ".venv" / "bin" / "python"
    if sys.prefix == sys.base_prefix and python.exists():
        os.execv(python, [str(python), *sys.argv])

    from genius_archive.ops.cli import main

    sys.exit(main())
