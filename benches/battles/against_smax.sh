#!/usr/bin/env bash
# usage: against_smax.sh TERCIO SMAX-COMMAND...
# Plays each battle in Tercio and in SMAX in turn, on one core, and prints the medians of battles
# per second of processor time. SMAX-COMMAND takes a map, a batch size and seconds, and prints
# `battles/cpu_s=N` and `env_steps/battle=N`. Its steps are 8 ticks each.
set -euo pipefail
tercio=$1
shift
export CORE=${CORE:-1}
TIMEFORMAT='%U %S'

median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }
field() { grep -o "$1[=\":]*[0-9.]*" | head -1 | grep -o '[0-9.]*$'; }

report=$(mktemp)
trap 'rm "$report"' EXIT
for battle in ${BATTLES:-3m:16:100000 3s5z:4:10000 27m_vs_30m:2:6000}; do
    IFS=: read -r name batch runs <<<"$battle"
    ours=() theirs=()
    for _ in $(seq "${ROUNDS:-3}"); do
        seconds=$({ time taskset -c "$CORE" "$tercio" balance "$(dirname "$0")/$name.yaml" \
            --runs "$runs" --threads 1 --json >"$report"; } 2>&1)
        ours+=("$(awk -v runs="$runs" '{ print runs / ($1 + $2) }' <<<"$seconds")")
        line=$("$@" "$name" "$batch" 3 2>/dev/null)
        theirs+=("$(field ' battles/cpu_s' <<<"$line")")
    done
    awk -v name="$name" -v ours="$(median "${ours[@]}")" -v theirs="$(median "${theirs[@]}")" \
        -v ticks="$(field mean_ticks <"$report")" -v steps="$(field env_steps/battle <<<"$line")" \
        'BEGIN { printf "%s: %.0f battles a second of %.0f ticks; SMAX %.0f of %.0f; %.1fx\n",
                 name, ours, ticks, theirs, steps * 8, ours / theirs }'
done
