import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def run(*options):
    return subprocess.run(
        [sys.executable, "-m", "benchmarks.games", *options], capture_output=True, text=True, cwd=ROOT
    )


def test_the_benchmark_describes_games_and_reports_on_them():
    done = run("--seeds", "0-1,5", "--jobs", "2", "--ideal", "--describe")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "seed 5:" in done.stdout
    assert "3 of 3" in done.stdout


def test_recorded_evidence_replays_to_the_same_report(tmp_path):
    def rows(*options):
        return [
            row for row in run("--seeds", "19", *options).stdout.splitlines() if not row.startswith("CPU")
        ]

    filmed = rows("--record", tmp_path)
    assert "Games with every turn right  1 of 1" in filmed
    assert rows("--replay", tmp_path) == filmed


def test_faultless_evidence_gives_faultless_turns():
    assert "Games with every turn right  2 of 2" in run("--seeds", "0,3", "--kitchen", "--faultless").stdout


def test_seeds_that_are_not_numbers_are_refused():
    done = run("--seeds", "many")
    assert (done.returncode, "such as 0-99" in done.stderr) == (2, True)
