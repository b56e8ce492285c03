"""What runs on an executor: it pipes a partition to the Node summarizer. Tasks and sums are opaque bytes here."""

import contextlib
import json
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import SparkFiles, TaskContext

from shrinkfit_frames import write_frame

SUMMARIZER = "shrinkfit-summarizer.mjs"
# Spark wraps an executor's error in stack traces. The driver finds it again by this mark.
ERROR_MARK = "SHRINKFIT_ERROR "
# With this exit status, the summarizer has written a notice to standard error.
REFUSED = 3
SUMS_SCHEMA = "position long, sums binary"


class ShrinkfitError(Exception):
    """A failure with a message for the user."""

    def __init__(self, message: object) -> None:
        """The message is a sentence, or a notice from Node."""
        super().__init__(ERROR_MARK + json.dumps(json.dumps(message)))


def file_key(uri: str) -> str:
    """Spark writes one file's address in several ways."""
    scheme, _, rest = unquote(uri).partition(":")
    return f"{scheme}:/{rest.lstrip('/')}"


def _runs(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[tuple[str, int], pa.RecordBatch]]:
    """Cuts batches wherever the piece changes."""
    for batch in batches:
        paths, pieces = batch["path"], batch["piece"]
        ends = {0, *pc.run_end_encode(paths).run_ends.to_pylist(), *pc.run_end_encode(pieces).run_ends.to_pylist()}
        for start, end in pairwise(sorted(ends)):
            yield (paths[start].as_py(), pieces[start].as_py()), batch.slice(start, end - start)


def _as_text(batches: Iterable[pa.RecordBatch]) -> Iterator[bytes]:
    """The bytes of a file, from its lines. Spark drops a last line break, which in UTF-16 is half a character."""
    size = 0
    for count, lines in enumerate(batches):
        text = b"\n" * (count > 0) + b"\n".join(lines[0].to_pylist())
        size += len(text)
        yield text
    yield b"\n" * (size % 2)


def _as_arrow(batches: Iterable[pa.RecordBatch]) -> Iterator[memoryview]:
    for count, rows in enumerate(batches):
        if count == 0:
            yield memoryview(rows.schema.serialize())
        yield memoryview(rows.serialize())


@dataclass(frozen=True)
class Summarizer:
    node: str
    task: bytes
    files: dict[str, tuple[int, str]]
    """For each file's key, its position among the inputs and its name for messages."""
    text: bool
    """Whether the rows at addresses are lines of text, which Node parses as it would the file itself."""

    def _call(self, mode: str, frames: Iterable[bytes | memoryview]) -> bytes:
        command = [self.node, SparkFiles.get(SUMMARIZER), mode]
        with tempfile.TemporaryFile() as errors:
            try:
                process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
            except FileNotFoundError:
                raise ShrinkfitError(
                    f"a Spark executor cannot run {self.node}. Install Node 20.19 or later on each, or give its "
                    "path with --spark-conf spark.shrinkfit.node=PATH"
                ) from None
            assert process.stdin and process.stdout
            try:
                # Node stops reading when it fails, and its own message says why.
                with contextlib.suppress(BrokenPipeError), process.stdin as pipe:
                    for frame in chain([self.task], frames):
                        write_frame(pipe, frame)
                sums: bytes = process.stdout.read()
                status = process.wait()
            finally:
                process.kill()
                process.wait()
            if status != 0:
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip()
                notice = json.loads(said.splitlines()[-1]) if status == REFUSED else None
                raise ShrinkfitError(notice or said or f"Node ended with {status}")
            return sums

    def _shard_frames(self, batches: Iterable[pa.RecordBatch]) -> Iterator[bytes | memoryview]:
        """For each piece of a file: where it is from, its bytes, and an empty frame."""
        for (path, _), runs in groupby(_runs(batches), key=lambda run: run[0]):
            piece = (batch for _, batch in runs)
            first = next(piece)
            (file, name), first_row = self.files[file_key(path)], first["row"][0].as_py()
            label = f"{name} after row {first_row}" if first_row else name
            yield json.dumps({"name": label, "place": [file, first_row]}).encode()
            rows = (pa.RecordBatch.from_struct_array(batch["data"]) for batch in chain([first], piece))
            yield from filter(None, _as_text(rows)) if self.text else _as_arrow(rows)
            yield b""

    def _sums(self, first_position: int, frames: Iterable[bytes | memoryview]) -> Iterator[pa.RecordBatch]:
        context = TaskContext.get()
        assert context
        sums = self._call("absorb", frames)
        yield pa.record_batch({"position": [first_position + context.partitionId()], "sums": [sums]})

    def summarize_rows(self, first_position: int, batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """The sums of a partition that Spark has read."""
        return self._sums(first_position, self._shard_frames(batches))

    def summarize_pieces(self, pieces: list[bytes], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        """The sums of a partition that numbers some pieces, which Node reads by itself."""
        return self._sums(0, (pieces[number] for batch in batches for number in batch["id"].to_pylist()))

    def merge(self, group: pa.Table) -> pa.Table:
        """One node of the tree. Sums are merged in order of position, so retries cannot change even the rounding."""
        ordered = group.sort_by("position")
        sums = self._call("merge", ordered["sums"].to_pylist())
        return pa.table({"position": [ordered["parent"][0].as_py()], "sums": [sums]})
