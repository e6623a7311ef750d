// Blizzard, on a flat list of marbles.
"use strict";

const [n, m, ...rest] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

/** @param {number[]} marbles */
function runs(marbles) {
    const found = [];
    for (const number of marbles) {
        if (found.at(-1)?.[0] === number) found.at(-1).push(number);
        else found.push([number]);
    }
    return found;
}

let line = [];
for (let leg = 0, r = n >> 1, c = n >> 1; leg < 2 * n - 1; leg++) {
    for (let step = 0; step < Math.min((leg >> 1) + 1, n - 1); step++) {
        r += [0, 1, 0, -1][leg % 4];
        c += [-1, 0, 1, 0][leg % 4];
        if (rest[r * n + c]) line.push(rest[r * n + c]);
    }
}

let score = 0;
for (let spell = 0; spell < m; spell++) {
    const along = [3, -1, -3, 1][rest[n * n + 2 * spell] - 1];
    for (let k = rest[n * n + 2 * spell + 1]; k >= 1; k--) line.splice(4 * k * k + along * k - 1, 1);
    let groups = runs(line);
    while (groups.some((run) => run.length >= 4)) {
        for (const run of groups) score += run.length >= 4 ? run.length * run[0] : 0;
        groups = runs(groups.filter((run) => run.length < 4).flat());
    }
    line = groups.flatMap((run) => [run.length, run[0]]).slice(0, n * n - 1);
}
console.log(String(score));
