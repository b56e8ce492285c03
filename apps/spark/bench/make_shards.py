"""Writes seeded Parquet shards with PyArrow's defaults: make_shards.py FOLDER ROWS [--shards N] [--family F]."""

import argparse
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

FEATURES = 50
SIGNALS = 10
GROUP_ROWS = 1_000_000


def make_rows(rows: int, family: str, random: np.random.Generator) -> pa.Table:
    """Features with a correlation of 0.2, of which the first ten matter."""
    x = random.standard_normal((FEATURES, rows)) + 0.5 * random.standard_normal(rows)
    link = np.linspace(0.5, -0.4, SIGNALS) @ x[:SIGNALS]
    noise = random.standard_normal(rows) if family == "gaussian" else random.logistic(size=rows)
    y = link + noise if family == "gaussian" else (link + noise > 0).astype(float)
    return pa.table({**{f"x{j}": column for j, column in enumerate(x)}, "y": y})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("rows", type=int)
    parser.add_argument("--shards", type=int, default=2)
    parser.add_argument("--family", choices=["gaussian", "binomial"], default="gaussian")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    schema = make_rows(1, args.family, random).schema
    rows = args.rows // args.shards
    for shard in range(args.shards):
        with pq.ParquetWriter(args.folder / f"part-{shard:03}.parquet", schema) as writer:
            for first in range(0, rows, GROUP_ROWS):
                writer.write_table(make_rows(min(GROUP_ROWS, rows - first), args.family, random))


if __name__ == "__main__":
    main()
