#!/usr/bin/env bash
# usage: all.sh [PART...]
# Measures the figures of docs/performance.md: all of them, or the parts named.
# `page` and `python` need what .ci/install installs. `smax` needs $SMAX, the command that
# battles/against_smax.sh takes.
set -euo pipefail
cd "$(dirname "$0")/.."
. .ci/settings
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
tercio=$CARGO_TARGET_DIR/release/tercio
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
TIMEFORMAT='%R s'

bench() { cargo bench --quiet --workspace --bench "$@"; }

part_tick() { bench tick -- --noplot '/(1000|10000)$'; }
# One go takes seconds here, so these have three and no statistics.
part_large() { for _ in 1 2 3; do bench tick -- --test '/100000$'; done; }
part_million() { bench tick -- --test million; }
part_paths() { bench paths --bench routes -- --noplot; }
part_replay() { bench replay -- --noplot; }
part_growth() { bench growth -- --noplot; }
part_loading() { bench load -- --noplot; }
part_c() { bench positions; }

part_games() {
    bench balance -- --noplot
    time "$tercio" balance duel --runs 200 --no-swap --threads 1
    time "$tercio" run benches/battles/marathon.yaml --record "$scratch/long.replay"
    wc -c "$scratch/long.replay"
    time "$tercio" verify --threads 1 "$scratch/long.replay"
}

part_smax() {
    [ -n "${SMAX:-}" ] || { echo "skipped, as SMAX is not set" && return; }
    # shellcheck disable=SC2086 # It is a command with arguments.
    benches/battles/against_smax.sh "$tercio" $SMAX
}

part_network() {
    local test=(cargo test --quiet --release --workspace --test network -- --nocapture --test-threads 1)
    env UNITS=1250 SECONDS=120 "${test[@]}" eight_busy
    CHARGE_CPU=1 MINUTES=10 "${test[@]}" ten_thousand rejoining
}

part_page() {
    bench frame -- --noplot
    (cd viewer && TERCIO_BUILD=${tercio%/*} node tests/drawing.js)
}

part_python() (
    . "$VENV/bin/activate"
    cd bindings/python
    maturin develop --quiet --release
    python benches/positions.py
)

# With a bench target, features resolve as they do for the benches, and nothing is built twice.
cargo build --quiet --release --workspace --bin tercio --bench balance
parts=${*:-tick large million paths replay games smax network loading c python page growth}
for part in $parts; do
    printf '\n== %s\n' "$part"
    "part_$part"
done
