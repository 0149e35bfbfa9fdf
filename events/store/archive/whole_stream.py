"""A stream with all that is kept beside it, and its form in the archive."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import orjson
import zstandard

from events.event import Event
from events.store.archive.errors import Damaged

# The field of the tally that counts erasures. They change a side stream, but not its length.
ERASED = "erased"


@dataclass(frozen=True)
class WholeStream:
    """Every entry is exactly as Redis stored it: one line of JSON."""

    id: str
    log: list[bytes]
    side_streams: dict[str, list[bytes]]
    tally: dict[str, str]

    @property
    def revision(self) -> int:
        """A number that every write raises. `evict.lua` works it out in the same way."""
        entries = len(self.log) + sum(map(len, self.side_streams.values()))
        return entries + int(self.tally.get(ERASED, 0))

    @property
    def head(self) -> str:
        """The hash of the latest event."""
        return str(orjson.loads(self.log[-1])["hash"])

    @property
    def side_lengths(self) -> dict[str, int]:
        return {topic: len(notes) for topic, notes in self.side_streams.items()}

    def events(self) -> Iterator[Event]:
        return map(orjson.loads, self.log)

    def extends(self, earlier: "WholeStream") -> bool:
        """Whether this is `earlier`, or a later form of it."""
        lengths = self.side_lengths
        return (
            self.log[: len(earlier.log)] == earlier.log
            and self.revision >= earlier.revision
            and all(lengths.get(topic, 0) >= n for topic, n in earlier.side_lengths.items())
        )

    def packed(self) -> bytes:
        """Returns one zstd frame of lines: a header, the events, and then each side stream."""
        header = {
            "id": self.id,
            "events": len(self.log),
            "side_streams": self.side_lengths,
            "tally": self.tally,
        }
        lines = chain([orjson.dumps(header)], self.log, *self.side_streams.values())
        return compressed(b"\n".join(lines))

    @classmethod
    def unpacked(cls, stream_id: str, body: bytes) -> "WholeStream":
        """Raises Damaged unless `body` is what `packed` gave for this stream."""
        lines = iter(decompressed(stream_id, body).split(b"\n"))
        header = orjson.loads(next(lines))
        if header["id"] != stream_id:
            raise Damaged(stream_id)
        log = list(islice(lines, header["events"]))
        sides = {topic: list(islice(lines, n)) for topic, n in header["side_streams"].items()}
        return cls(stream_id, log, sides, header["tally"])


def compressed(data: bytes) -> bytes:
    return zstandard.ZstdCompressor(write_checksum=True).compress(data)


def decompressed(stream_id: str, frame: bytes) -> bytes:
    """Raises Damaged unless the frame is whole and its checksum holds."""
    # Not `decompress`, which would allocate whatever size a damaged header claims.
    reader = zstandard.ZstdDecompressor().decompressobj()
    try:
        data = reader.decompress(frame)
    except (zstandard.ZstdError, TypeError):
        raise Damaged(stream_id) from None
    if not reader.eof or not zstandard.get_frame_parameters(frame).has_checksum:
        raise Damaged(stream_id)
    return data
