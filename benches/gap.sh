#!/usr/bin/env bash
# Times GAP's default, proven `Size` on each group in data/: the median of up to seven runs, in milliseconds.
set -euo pipefail
for file in "$(dirname "$0")"/data/*.g; do
    gap -q -T -o 4g <<SCRIPT
generators := [$(grep -v '^#' "$file" | paste -sd,)];;
times := [];;
while Length(times) < 7 and Sum(times) < 2 * 10^9 do
    start := NanosecondsSinceEpoch();
    Size(Group(generators));
    Add(times, NanosecondsSinceEpoch() - start);
od;
Print("$(basename "$file" .g) ", Float(SortedList(times)[QuoInt(Length(times) + 1, 2)] / 10^6), "\n");
SCRIPT
done
