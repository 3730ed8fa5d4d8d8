import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "games.py"


def run(*options):
    return subprocess.run([sys.executable, BENCHMARK, *options], capture_output=True, text=True)


def test_the_benchmark_describes_games_and_reports_on_them():
    done = run("--seeds", "0-1,5", "--jobs", "2", "--ideal", "--describe")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "seed 5:" in done.stdout
    assert "3 of 3" in done.stdout


def test_seeds_that_are_not_numbers_are_refused():
    done = run("--seeds", "many")
    assert (done.returncode, "such as 0-99" in done.stderr) == (2, True)
