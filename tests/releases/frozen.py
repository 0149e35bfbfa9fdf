"""Reads the files that `freeze` wrote for a release."""

import gzip
import hashlib
import json
import tarfile
from pathlib import Path

import yaml

from tests.running import ONE_OF_EACH

HERE = Path(__file__).parent
CHECKSUMS = "SHA256SUMS"
RELEASES = sorted(each for each in HERE.iterdir() if each.name.isdecimal())
FIRST, SECOND = RELEASES[:2]
# For writing a release's data and for opening it. No seek lapses, however slow the machine is.
SETTINGS = ONE_OF_EACH | {
    "HUSTINGS_RATE_LIMITS": "off",
    "HUSTINGS_SEARCH_BUDGET": "20",
    "HUSTINGS_SEEK_SECONDS": "3600",
    "HUSTINGS_SEEK_JOIN_SECONDS": "3600",
}


def read(release, name):
    """Returns the parsed contents of a JSON or YAML file, which may be gzipped."""
    content = (release / name).read_bytes()
    content = gzip.decompress(content) if name.endswith(".gz") else content
    if ".yaml" in name:
        return yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return json.loads(content)


def unpack_data(release, folder):
    """Writes a copy of the release's data folder to `folder`."""
    with tarfile.open(release / "data.tar.gz") as archive:
        for member in archive:
            path = folder / member.name
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
            path.chmod(member.mode)


def checksums(release):
    """Returns what `sha256sum` prints for the release's files."""
    files = sorted(each for each in release.iterdir() if each.name != CHECKSUMS)
    return "".join(
        f"{hashlib.sha256(each.read_bytes()).hexdigest()}  {each.name}\n" for each in files
    )
