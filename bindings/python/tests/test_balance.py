import csv
import sys
import threading
import xml.etree.ElementTree as ElementTree
from concurrent.futures import ThreadPoolExecutor

import pytest

import tercio


def test_a_plan_gives_the_report_of_the_command_line(plan, command_line, tmp_path):
    report = tercio.balance(plan, threads=3, csv=tmp_path / "games.csv")
    assert report.to_dict() == command_line("balance", plan, "--threads", 1)
    assert report.verdict == "fail"
    assert ElementTree.fromstring(report.to_junit()).get("failures") == "1"
    with open(tmp_path / "games.csv", newline="") as file:
        wins = sum(row["winner"] == "red" for row in csv.DictReader(file) if row["id"][:3] == "m0g")
    assert wins == report.to_dict()["players"][0]["wins"]


def test_numbers_can_be_set_and_compared(marines):
    report = tercio.balance(marines, runs=60, set={"reds.AttackDamage": 15}, baseline=marines)
    changes = report.to_dict()["matchups"][0]["comparison"]["changes"]
    rate = next(change for change in changes if change["measure"] == "WinRate")
    assert rate["moved"] and rate["after"] > rate["before"]
    with pytest.raises(tercio.TercioError, match="did you mean `reds`"):
        tercio.balance(marines, set={"rdes.AttackDamage": "120%"})


def test_too_many_threads_are_refused(marines):
    with pytest.raises(tercio.TercioError, match="from 1 to 1024"):
        tercio.balance(marines, threads=1025)


def test_other_threads_run_meanwhile(marines):
    playing, answered, calls = threading.Event(), threading.Event(), iter(range(200))

    def watch(done, total):
        playing.set()
        assert next(calls, None) is not None, "the other thread never got a turn"
        if answered.is_set():
            raise InterruptedError

    # With so long an interval, a thread gets a turn only when the lock is given up.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor() as pool, pytest.raises(InterruptedError):
            run = pool.submit(tercio.balance, marines, runs=10**9, progress=watch)
            playing.wait(60)
            answered.set()
            run.result()
    finally:
        sys.setswitchinterval(usual)


def test_a_stopped_run_resumes(marines, tmp_path):
    results = tmp_path / "results.jsonl"

    def interrupt(done, total):
        if done > 400:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tercio.balance(marines, runs=10**9, results=results, progress=interrupt)
    assert tercio.balance(marines, runs=500, results=results) == tercio.balance(marines, runs=500)
