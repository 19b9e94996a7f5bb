"""What the built program runs."""

import sys

from pcaviz.cli import main
from pcaviz.support import processes as apart

if sys.argv[1:] == apart.ARGUMENTS:  # it stands in for the Python that is not there
    exec(apart.HELPER)
else:
    sys.exit(main())
