// See obey.cpp.
const word = require("fs").readFileSync("/dev/stdin", "utf8").trim();
const descend = (depth) => (depth ? descend(depth - 1) + 1 : 0);
const kept = [];
if (word === "fill")
  for (let i = 0; i < 750; i++) kept.push(new Array(100000).fill(i));
if (word === "buffer")
  kept.push(new Uint8Array(600e6).fill(1));
if (word === "churn")
  for (let i = 0; i < 600000; i++) kept[i < 150000 ? i : (i * 7919) % 150000] = new Array(100).fill(i);
if (word === "descend" && descend(1000000) !== 1000000) process.exit(1);
if (word === "throw") throw new Error("thrown");
console.log("ok");
