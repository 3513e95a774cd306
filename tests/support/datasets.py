"""Runs mazemark-dataset, and writes small datasets as other projects do."""

import io
import json
import os
import warnings
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from mazemark.datasets.command import main
from support.cli import ROOT, command_line, mazemark

DATASET = ROOT / "scripts/dataset"


def dataset(words, *verbatim, status=0, **options):
    """It runs in this process, which is quicker, unless the options are for a process."""
    if options:
        return mazemark(words, *verbatim, program=DATASET, status=status, **options)
    out, err = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        mock.patch("signal.signal"),
        mock.patch("warnings.formatwarning"),
        warnings.catch_warnings(record=True) as warned,
    ):
        warnings.simplefilter("always")
        try:
            ended = main(command_line(words, *verbatim)[1:])
        except SystemExit as error:
            ended = error.code
    errors = err.getvalue() + "".join(f"{warning.message}\n" for warning in warned)
    assert ended == status, errors
    return SimpleNamespace(stdout=out.getvalue(), stderr=errors)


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
