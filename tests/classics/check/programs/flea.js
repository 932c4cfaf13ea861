const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
for (let at = 0; numbers[at]; at += 5) {
  let [s, x, y, dx, dy] = numbers.slice(at, at + 5), n = 0;
  for (; n < 2 * s && !(x % s && y % s && x % (2 * s) > s != y % (2 * s) > s); n++) x += dx, y += dy;
  console.log(n < 2 * s ? `After ${n} jumps the flea lands at (${x}, ${y}).` : "The flea cannot escape from black squares.");
}
