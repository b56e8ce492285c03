import { expose } from "comlink";
import { computeNoiseSample } from "../noise/sample.js";

const api = {
  computeNoiseSample,
};

export type LabApi = typeof api;

expose(api);
