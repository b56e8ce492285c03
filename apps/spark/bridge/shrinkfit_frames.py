"""Messages between Python and Node: each is its length, in four little-endian bytes, and then its bytes."""

import json
import struct
from typing import IO

LENGTH = struct.Struct("<I")


def write_frame(stream: IO[bytes], payload: bytes | memoryview) -> None:
    stream.write(LENGTH.pack(len(payload)))
    stream.write(payload)


def write_json(stream: IO[bytes], message: object) -> None:
    write_frame(stream, json.dumps(message).encode())


def read_frame(stream: IO[bytes]) -> bytes | None:
    """The next message, or None once the other side has closed the stream."""
    prefix = stream.read(LENGTH.size)
    return stream.read(LENGTH.unpack(prefix)[0]) if prefix else None
