export default { test: { include: ["test/engines/*.engines.ts"], testTimeout: 120_000 } };
