#!/usr/bin/env node
import { supervise } from "./host/supervise.js";

supervise(new URL("./worker.js", import.meta.url), process.argv.slice(2));
