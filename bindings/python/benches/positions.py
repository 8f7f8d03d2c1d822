"""What a call costs, and what reading every position adds to a tick of 10,000 units."""

import statistics
import time
import timeit

import tercio

UNITS_A_SIDE = 5000
TICKS = 600


def side(player: str, x: int) -> str:
    return f"""
  - {{Controller: Soldier, InstanceId: {player}, Player: {player}, Position: [{x}, 128],
     Count: {UNITS_A_SIDE}, Columns: 25, Jitter: 0.1}}"""


def time_a_call() -> None:
    sim = tercio.Sim(tercio.loads("{Name: Empty, Victory: None, Players: [{Name: red}]}"))
    one_by_one = min(timeit.repeat(sim.step, number=TICKS, repeat=20))
    at_once = min(timeit.repeat(lambda: sim.step(TICKS), number=1, repeat=20))
    print(f"A call of step() adds {(one_by_one - at_once) / TICKS * 1e6:.2f} us to its tick.")


def time_positions() -> None:
    scenario = tercio.loads(f"""
Name: Clash
Packs: [skirmish]
Map: {{Width: 128, Height: 256}}
Players: [{{Name: red}}, {{Name: blue}}]
Placements: {side("red", 44)}{side("blue", 84)}
""")
    sim = tercio.Sim(scenario)
    for player, x in [("red", 110), ("blue", 18)]:
        sim.command(player, "Ability.Movement.AttackMove", scenario.instances[player], (x, 128))
    steps, reads = [], []
    while sim.outcome is None and sim.tick < TICKS:
        start = time.perf_counter()
        sim.step()
        stepped = time.perf_counter()
        sim.positions()
        reads.append(time.perf_counter() - stepped)
        steps.append(stepped - start)
    step, read = statistics.median(steps), statistics.median(reads)
    print(f"A tick without its hash takes {step * 1e6:.0f} us, over {sim.tick} ticks.")
    print(f"Reading {len(sim.positions())} positions takes {read * 1e6:.1f} us: {read / step:.1%}.")


if __name__ == "__main__":
    time_a_call()
    time_positions()
