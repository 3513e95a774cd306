"""Runs mazemark-dataset, and writes small datasets as other projects do."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from support.cli import ROOT, mazemark


def dataset(words, *verbatim, **options):
    return mazemark(words, *verbatim, program=ROOT / "scripts/dataset", **options)


def refused(words, *verbatim):
    message = dataset(words, *verbatim, status=2).stderr
    assert "Traceback" not in message
    return message


def as_json(words, *verbatim, status=0):
    return json.loads(dataset(f"{words} --format json", *verbatim, status=status).stdout)


def public(name):
    if "MAZEMARK_PUBLIC_DATA" not in os.environ:
        pytest.skip("MAZEMARK_PUBLIC_DATA is not set")
    return Path(os.environ["MAZEMARK_PUBLIC_DATA"], "datasets", name)


def tokens(*drawings):
    """Rows are split by slashes, and o is the path."""
    return np.array([[" #.SGo".index(c) for c in text if c != "/"] for text in drawings], np.uint8)


def write_hrm(folder, *labels):
    Path(folder).mkdir(parents=True)
    np.save(f"{folder}/all__inputs.npy", tokens(*(text.replace("o", ".") for text in labels)))
    np.save(f"{folder}/all__labels.npy", tokens(*labels))
