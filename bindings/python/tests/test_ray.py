import os
import signal
import tempfile
from pathlib import Path

import pytest

import tercio


@pytest.fixture(scope="module")
def ray():
    """A real Ray instance, which talks only on loopback."""
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        # Without this file Ray asks cloud metadata services where it is, even with reporting off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
        patch.setenv("HOME", home)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # Despite its name, this selects loopback on Linux too. Ray reads it when imported.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        import ray

        import tercio.ray

        with pytest.raises(tercio.TercioError, match=r"ray\.init"):
            tercio.ray.balance("battle")
        ray.init(
            address="local",
            num_cpus=2,
            num_gpus=0,
            resources={"TPU": 0},
            include_dashboard=False,
            object_store_memory=100 << 20,
            _temp_dir=home,
        )
        try:
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
            yield ray
        finally:
            ray.shutdown()


def test_ray_gives_the_same_report_and_rows(ray, plan, tmp_path):
    options = {"set": {"blues.MoveSpeed": "90%"}, "baseline": plan}
    for name, extra in [("plain", {}), ("compared", options)]:
        here, there = tmp_path / f"{name}-here.csv", tmp_path / f"{name}-there.csv"
        assert tercio.ray.balance(plan, csv=there, **extra) == tercio.balance(
            plan, csv=here, **extra
        )
        assert there.read_bytes() == here.read_bytes()


def test_a_worker_that_is_killed_in_a_job_changes_nothing(ray, plan, tmp_path, monkeypatch):
    mark = tmp_path / "killed"

    def play_and_die_once(cases, games):
        from tercio.ray import _play

        played = _play(cases, games)
        if games[0] <= 100 < games[1]:
            try:
                mark.touch(exist_ok=False)
            except FileExistsError:
                return played
            os.kill(os.getpid(), signal.SIGKILL)
        return played

    monkeypatch.setattr(tercio.ray, "_play", play_and_die_once)
    report = tercio.ray.balance(plan)
    assert mark.exists()
    assert report == tercio.balance(plan)
