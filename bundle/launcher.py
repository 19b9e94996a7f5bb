"""Starts the built program, or a worker process if the arguments ask for one."""

import sys

from pcaviz.cli import main
from pcaviz.support import processes

if sys.argv[1:] == processes.ARGUMENTS:  # the bundle has no separate Python to run workers
    exec(processes.HELPER)
else:
    sys.exit(main())
