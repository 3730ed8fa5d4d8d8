"""`pelman read`, and arguments as Windows hands them over."""

import json
import os
import sys
from types import SimpleNamespace

import click
import cv2
import numpy as np
import pytest

from pelman.cli import main


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jpg", "c.jpg"):
        cv2.imwrite(name, np.full((16, 16, 3), 90, np.uint8))
    (tmp_path / "b.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    return tmp_path


def images(out):
    return [json.loads(line)["image"] for line in out.splitlines()]


def test_it_reads_on_past_a_bad_file_and_ends_with_status_2(pelman, photos):
    outcome = pelman("read", "a.jpg", "b.heic", "c.jpg", "gone.jpg", "--json", "--draw", "drawn")
    assert (outcome.status, images(outcome.out)) == (2, ["a.jpg", "c.jpg"])
    heic, gone = outcome.err.splitlines()
    assert heic.startswith("pelman: b.heic is a HEIC picture")
    assert gone.startswith("pelman: There is no file gone.jpg")
    assert sorted(os.listdir("drawn")) == ["a.jpg", "c.jpg"]


def test_a_pattern_that_the_shell_left_is_expanded_unless_it_is_a_name(pelman, photos):
    outcome = pelman("read", "*.jpg", "--json")
    assert (outcome.status, images(outcome.out)) == (0, ["a.jpg", "c.jpg"])
    (photos / "c.jpg").rename("[a].jpg")
    assert images(pelman("read", "[a].jpg", "--json").out) == ["[a].jpg"]


def test_on_windows_an_argument_arrives_as_it_was_typed(photos, monkeypatch, capsys):
    (photos / "a.jpg").rename("$PLAYER.jpg")
    monkeypatch.setenv("PLAYER", "Ann")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["pelman", "read", "$PLAYER.jpg", "--json"])
    with pytest.raises(SystemExit):
        main()
    assert images(capsys.readouterr().out) == ["$PLAYER.jpg"]
