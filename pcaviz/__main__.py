import sys

from pcaviz.cli import main

sys.exit(main())
