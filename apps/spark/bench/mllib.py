"""Times MLlib's elastic net on Parquet shards: spark-submit mllib.py FOLDER [--family F] [--lambdas N --folds K]."""

import argparse
import json
import time

from pyspark.ml.classification import LogisticRegression
from pyspark.ml.evaluation import BinaryClassificationEvaluator, RegressionEvaluator
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.regression import LinearRegression
from pyspark.ml.tuning import CrossValidator, ParamGridBuilder
from pyspark.sql import SparkSession

L1_RATIO = 0.5
LAMBDA = 0.01


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--family", choices=["gaussian", "binomial"], default="gaussian")
    parser.add_argument("--lambdas", type=int, default=1)
    parser.add_argument("--folds", type=int, help="cross-validate; without it, there is one fit")
    args = parser.parse_args()
    spark = SparkSession.builder.getOrCreate()

    start = time.perf_counter()
    table = spark.read.parquet(args.folder)
    features = [name for name in table.columns if name != "y"]
    data = VectorAssembler(inputCols=features, outputCol="features").transform(table).select("features", "y")
    gaussian = args.family == "gaussian"
    model = (LinearRegression if gaussian else LogisticRegression)(
        labelCol="y", regParam=LAMBDA, elasticNetParam=L1_RATIO
    )
    if args.folds:
        grid = ParamGridBuilder().addGrid(model.regParam, [LAMBDA / 2**step for step in range(args.lambdas)]).build()
        judge = RegressionEvaluator(labelCol="y") if gaussian else BinaryClassificationEvaluator(labelCol="y")
        CrossValidator(estimator=model, estimatorParamMaps=grid, evaluator=judge, numFolds=args.folds).fit(data)
        found = {}
    else:
        found = {"x0": model.fit(data).coefficients[0]}
    print(json.dumps({"seconds": time.perf_counter() - start, **found}))


if __name__ == "__main__":
    main()
