"""Prints the spec, for `make spec`."""

import sys

from service.spec import build, to_yaml

sys.stdout.buffer.write(to_yaml(build()).encode())
