"""Makes, grades and deduplicates a data set of puzzles under Dask, and writes it as Parquet.

Each shard is a range of one seed's series, so the rows do not depend on the workers. They are one
machine's too, except on tiny grids: there one machine replaces an exact repeat, and this drops it.
Finished shards are kept in the folder: run the same command again to go on after a stop.
It needs `dask[distributed]` and `pyarrow`, and `kenken` on every worker.
"""

import argparse
import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import kenken
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client, as_completed

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "kind": pa.string(),
        "size": pa.int32(),
        "level": pa.string(),
        "score": pa.float64(),
        "seed": pa.uint64(),
        "index": pa.uint64(),
        "puzzle": pa.string(),
        "solution": pa.string(),
    }
)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the shards, and then puzzles.parquet")
    parser.add_argument("--kind", default="sudoku")
    parser.add_argument("--size", type=positive)
    parser.add_argument("--difficulty", default="easy")
    parser.add_argument("--rules", nargs="*", default=[], help="variants, such as thermo")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=positive, default=10_000)
    parser.add_argument("--shard-size", type=positive, default=1000)
    parser.add_argument("--scheduler", help="its address; without one, a local cluster starts")
    return parser.parse_args()


@contextlib.contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A stop must not leave half a file under the name of a whole one."""
    unfinished = path.with_suffix(".part")
    yield unfinished
    unfinished.replace(path)


def claim(folder: Path, series: dict[str, Any]) -> None:
    """Shards of another series must not join these. Another version may have other puzzles."""
    path, wanted = folder / "series.json", {**series, "version": kenken.__version__}
    if path.exists() and json.loads(path.read_text()) != wanted:
        sys.exit(f"error: {folder} has the shards of another run: {path.read_text()}")
    (folder / "shards").mkdir(parents=True, exist_ok=True)
    with writing(path) as unfinished:
        unfinished.write_text(json.dumps(wanted))


def make_shards(shards: dict[Path, range], series: dict[str, Any], scheduler: str | None) -> None:
    """The rows come back to this machine, so the workers need no shared disk."""
    with Client(scheduler) if scheduler else Client(dashboard_address=None) as client:
        # Dask runs a task on each core, and makes a lost worker's tasks again.
        paths = {
            client.submit(
                kenken.generate_records,
                **series,
                start=indices.start,
                count=len(indices),
                threads=1,
                priority=-indices.start,
            ): path
            for path, indices in shards.items()
        }
        for future in as_completed(paths):
            with writing(paths.pop(future)) as unfinished:
                pq.write_table(pa.Table.from_pylist(future.result(), SCHEMA), unfinished)
            future.release()
            print(f"{len(paths)} shards to go", file=sys.stderr)


def join(shards: list[Path], path: Path) -> int:
    """Keeps the first of the puzzles that share an id, and returns how many are left."""
    seen: set[str] = set()
    with writing(path) as unfinished, pq.ParquetWriter(unfinished, SCHEMA) as writer:
        for shard in shards:
            table, is_new = pq.read_table(shard), []
            for puzzle_id in table["id"].to_pylist():
                is_new.append(puzzle_id not in seen)
                seen.add(puzzle_id)
            writer.write_table(table.filter(is_new))
    return len(seen)


def main() -> None:
    arguments = parse_arguments()
    folder, count, step = arguments.folder, arguments.count, arguments.shard_size
    series = {
        name: getattr(arguments, name) for name in ("kind", "size", "difficulty", "rules", "seed")
    }
    try:
        # Bad options fail here, before they claim the folder or start a cluster.
        kenken.generate(**series)
    except ValueError as error:
        sys.exit(f"error: {error}")
    claim(folder, series)

    ranges = [range(start, min(start + step, count)) for start in range(0, count, step)]
    shards = {folder / "shards" / f"{each.start}-{each.stop}.parquet": each for each in ranges}
    if missing := {path: indices for path, indices in shards.items() if not path.exists()}:
        make_shards(missing, series, arguments.scheduler)
    kept = join(list(shards), folder / "puzzles.parquet")
    print(f"{folder / 'puzzles.parquet'}: {kept} puzzles, without {count - kept} repeats")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from here")
