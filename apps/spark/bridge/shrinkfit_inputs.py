"""Divides the inputs: pieces of plain paths, which Node opens, and DataFrames of the files at addresses."""

import json
import math
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as sql

from shrinkfit_executor import ShrinkfitError, file_key

GLOB_CHARACTERS = {ord(character): f"\\{character}" for character in "\\*?[]{}"}
# With this cost and size, each file is one partition and is never cut.
WHOLE_FILE_BYTES = 2**50
FOOTER_THREADS = 16
PARTITION_BYTES = 2**27


@dataclass(frozen=True)
class Inputs:
    names: list[str]
    pieces: list[bytes]
    piece_partitions: int
    tables: list[DataFrame]
    """One for each schema. Node, not Spark, decides whether two schemas go together."""
    files: dict[str, tuple[int, str]]
    text: bool


def _reader(spark: SparkSession) -> DataFrameReader:
    return spark.read.options(recursiveFileLookup=True, ignoreCorruptFiles=False, ignoreMissingFiles=False)


def _literal(uri: str) -> str:
    return unquote(uri).translate(GLOB_CHARACTERS)


def _list(spark: SparkSession, address: str) -> list[str]:
    """The files of a folder or a glob, or the one that is named."""
    found = sorted(_reader(spark).format("binaryFile").load(address).inputFiles(), key=unquote)
    if not found:
        raise ShrinkfitError(f"Spark finds no files at {address}. It passes over names that start with _ or .")
    return found


def _with_place(table: DataFrame, data: Column, row: Column) -> DataFrame:
    """The data go in one struct, since mapInArrow takes a dot in a column's name for a path."""
    path, piece = (sql.col(f"_metadata.{field}") for field in ("file_path", "file_block_start"))
    return table.select(sql.struct(data).alias("data"), path.alias("path"), piece.alias("piece"), row.alias("row"))


def _read_parquet(spark: SparkSession, files: dict[str, str]) -> list[DataFrame]:
    """Spark would read every file by the schema of one, and take an absent column for missing cells."""

    def footer(uri: str) -> DataFrame:
        try:
            return _reader(spark).parquet(_literal(uri))
        except Exception as error:
            raise ShrinkfitError(f"{files[uri]} cannot be read as Parquet: {root_cause(error)}") from None

    with ThreadPoolExecutor(FOOTER_THREADS) as pool:
        schemas = [table.schema for table in pool.map(footer, files)]
    groups: dict[str, list[str]] = {}
    for uri, schema in zip(files, schemas, strict=True):
        groups.setdefault(schema.json(), []).append(_literal(uri))
    by_json = {schema.json(): schema for schema in schemas}
    tables = [_reader(spark).schema(by_json[key]).parquet(*paths) for key, paths in groups.items()]
    return [_with_place(table, sql.col("*"), sql.col("_metadata.row_index")) for table in tables]


def _read_lines(spark: SparkSession, files: dict[str, str]) -> list[DataFrame]:
    """A text file is not cut, since a quoted cell may hold line breaks and only its start has the header."""
    for setting in ("maxPartitionBytes", "openCostInBytes"):
        spark.conf.set(f"spark.sql.files.{setting}", WHOLE_FILE_BYTES)
    lines = _reader(spark).text([_literal(uri) for uri in files], lineSep="\n")
    return [_with_place(lines, sql.col("value").cast("binary"), sql.lit(0))]


def root_cause(error: Exception) -> str:
    """The line of a Python or Java stack trace that says what went wrong first."""
    trace = str(error).strip()
    causes = re.findall(r"^(?:\w+\.)*\w+Error: .*", trace, re.M) or re.findall(r"^Caused by: (.*)", trace, re.M)
    return str(causes[-1]) if causes else " ".join(trace.splitlines()[:2])


def open_inputs(spark: SparkSession, inputs: list[dict[str, Any]], format_name: str | None) -> Inputs:
    """An input without pieces is an address."""
    names: list[str] = []
    pieces: list[dict[str, Any]] = []
    places: dict[str, tuple[int, str]] = {}
    files: dict[str, str] = {}
    for given in inputs:
        if given["pieces"]:
            pieces += [{**piece, "place": [len(names), piece["place"][1]]} for piece in given["pieces"]]
            names.append(given["name"])
            continue
        for uri in _list(spark, given["name"]):
            files[uri] = unquote(uri)
            places[file_key(uri)] = (len(names), files[uri])
            names.append(files[uri])
    text = format_name != "parquet" if format_name else not any(uri.endswith((".parquet", ".pq")) for uri in files)
    tables = (_read_lines if text else _read_parquet)(spark, files) if files else []
    by_size = math.ceil(sum(piece["bytes"] for piece in pieces) / PARTITION_BYTES)
    partitions = min(len(pieces), max(by_size, spark.sparkContext.defaultParallelism))
    return Inputs(names, [json.dumps(piece).encode() for piece in pieces], partitions, tables, places, text)
