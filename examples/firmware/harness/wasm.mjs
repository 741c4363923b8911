// Usage: node wasm.mjs MODULE SCENE_NUMBER
import { readFileSync } from "node:fs";

const [path, scene] = process.argv.slice(2);
const print = (/** @type {bigint} */ number) => console.log(BigInt.asUintN(64, number).toString(16));
const { instance } = await WebAssembly.instantiate(readFileSync(path), { host: { print } });
instance.exports.play(Number(scene));
