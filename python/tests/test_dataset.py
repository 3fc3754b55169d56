"""The Dask example, on worker processes of this machine."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
from distributed import Client, LocalCluster

SCRIPT = Path(__file__).parents[1] / "examples/dataset.py"


def start(folder, *options):
    return subprocess.Popen(
        [sys.executable, SCRIPT, folder, *options], stderr=subprocess.PIPE, text=True
    )


def rows(folder):
    return pq.read_table(folder / "puzzles.parquet").to_pylist()


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_killed_worker_changes_no_row(tmp_path, program):
    options = ["--difficulty=hard", "--seed=5", "--count=1200"]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        [(victim, process), _] = client.run(os.getpid).items()
        run = start(tmp_path, *options, "--shard-size=50", "--scheduler", cluster.scheduler_address)
        next(line for line in run.stderr if "shards to go" in line)
        assert client.processing()[victim], "the worker has nothing left to lose"
        os.kill(process, signal.SIGKILL)
        errors = run.communicate()[1]
        assert run.returncode == 0, errors
    assert rows(tmp_path) == records(program("generate", "sudoku", *options, "--to=records"))


def test_a_stopped_run_goes_on_and_drops_disguises(tmp_path, program):
    options = ["--size=4", "--seed=2", "--count=60"]
    assert start(tmp_path, *options, "--shard-size=20").wait() == 0
    kept, lost = tmp_path / "shards/0-20.parquet", tmp_path / "shards/20-40.parquet"
    written = kept.stat().st_mtime_ns
    lost.rename(lost.with_suffix(".part"))
    (tmp_path / "puzzles.parquet").unlink()

    assert start(tmp_path, *options, "--shard-size=20").wait() == 0
    assert kept.stat().st_mtime_ns == written
    expected = records(
        program("dedupe", "-", text=program("generate", "sudoku", *options, "--to=records"))
    )
    assert rows(tmp_path) == expected and len(expected) < 60

    other = start(tmp_path, "--size=4", "--seed=3")
    assert "another run" in other.communicate()[1] and other.returncode == 1
