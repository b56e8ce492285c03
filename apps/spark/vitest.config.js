// The name keeps these tests out of `pnpm test`, which must not need Spark.
export default { test: { include: ["test/*.cluster.ts"], testTimeout: 600_000, hookTimeout: 120_000 } };
