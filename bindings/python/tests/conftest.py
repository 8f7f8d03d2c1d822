import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def marines():
    return ROOT / "benches/battles/3m.yaml"


@pytest.fixture(scope="session")
def command_line():
    """Runs `tercio ... --json`, which `cargo build` must have built."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))

    def run(*arguments):
        command = [target / "debug/tercio", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)

    return run


@pytest.fixture
def plan(tmp_path, marines):
    path = tmp_path / "plan.yaml"
    path.write_text(f"""
Scenario: {json.dumps(str(marines))}
Runs: 201
Matchups:
  - {{Name: Even, Sweeps: [{{Number: reds.AttackRange, Values: [4, 5]}}]}}
  - {{Name: Buffed, Set: {{reds.AttackDamage: 15}}, Gates: [{{Measure: WinRate, Max: 60%}}]}}
  - {{Name: Tuned, Runs: 20, Tune: [{{Number: reds.Count, From: 2, To: 5}}]}}
""")
    return path
