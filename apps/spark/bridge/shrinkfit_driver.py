"""The Spark driver. The command line sends it one task for each pass, over a socket, and gets back a few sums."""

import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial, reduce
from typing import IO

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

from shrinkfit_executor import ERROR_MARK, SUMS_SCHEMA, Summarizer, file_key
from shrinkfit_frames import read_frame, write_frame, write_json
from shrinkfit_inputs import Inputs, open_inputs, root_cause

REPORT_SECONDS = 0.25


def run_pass(spark: SparkSession, inputs: Inputs, task: bytes) -> list[bytes]:
    """Summarizes each partition, and merges the sums in a tree until few enough are left for the driver."""
    fan_in = max(2, int(spark.conf.get("spark.shrinkfit.fanIn", None) or 8))
    summarizer = Summarizer(spark.conf.get("spark.shrinkfit.node", None) or "node", task, inputs.files, inputs.text)
    count = inputs.piece_partitions
    leaves = []
    if inputs.pieces:
        numbers = spark.range(len(inputs.pieces), numPartitions=count)
        leaves.append(numbers.mapInArrow(partial(summarizer.summarize_pieces, inputs.pieces), SUMS_SCHEMA))
    for table in inputs.tables:
        partitions = table.rdd.getNumPartitions()
        leaves.append(table.mapInArrow(partial(summarizer.summarize_rows, count), SUMS_SCHEMA))
        count += partitions
    level = reduce(DataFrame.union, leaves)
    while count > fan_in:
        count = -(-count // fan_in)
        children = level.withColumn("parent", sql.floor(sql.col("position") / fan_in)).repartition(count, "parent")
        # Spark would count a method's `self` as a second parameter, and pass the group's key too.
        level = children.groupBy("parent").applyInArrow(lambda group: summarizer.merge(group), SUMS_SCHEMA)
    return [bytes(row.sums) for row in sorted(level.collect(), key=lambda row: row.position)]


def progress(spark: SparkSession) -> dict[str, int]:
    tracker = spark.sparkContext.statusTracker()
    jobs = filter(None, map(tracker.getJobInfo, tracker.getActiveJobsIds()))
    stages = [stage for job in jobs for stage in map(tracker.getStageInfo, job.stageIds) if stage]
    return {"done": sum(stage.numCompletedTasks for stage in stages), "total": sum(stage.numTasks for stage in stages)}


def explain(error: Exception, inputs: Inputs | None) -> object:
    """The message for the user, out of the stack traces that Spark wraps it in."""
    if ours := re.search(f'{ERROR_MARK}(".*")', str(error)):
        return json.loads(json.loads(ours[1]))
    if inputs and (unread := re.search(r"reading file (\S+?)\.\s", str(error))):
        _, name = inputs.files.get(file_key(unread[1]), (0, unread[1]))
        return f"{name} cannot be read: {root_cause(error)}"
    return f"Spark failed: {root_cause(error)}"


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Sending progress fails once the command line is gone, which ends the job."""
    spark = inputs = None
    pool = ThreadPoolExecutor(1)
    try:
        job = json.loads(read_frame(requests) or b"{}")
        spark = SparkSession.builder.getOrCreate()
        inputs = open_inputs(spark, job["inputs"], job.get("format"))
        write_json(replies, {"files": inputs.names})
        replies.flush()
        while (task := read_frame(requests)) is not None:
            running = pool.submit(run_pass, spark, inputs, task)
            while wait([running], REPORT_SECONDS).not_done:
                write_json(replies, {"progress": progress(spark)})
                replies.flush()
            write_json(replies, {"sums": len(running.result())})
            for sums in running.result():
                write_frame(replies, sums)
            replies.flush()
    except Exception as error:
        write_json(replies, {"error": explain(error, inputs)})
        replies.flush()
    finally:
        if spark:
            spark.stop()


if __name__ == "__main__":
    with socket.socket(socket.AF_UNIX) as channel:
        channel.connect(sys.argv[1])
        serve(channel.makefile("rb"), channel.makefile("wb"))
