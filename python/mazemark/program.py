"""Finds the mazemark program, which the report and the cluster run."""

import os
import shutil
import sysconfig


def program() -> str:
    """The one on the PATH, or else the one that was installed with this package."""
    folders = [os.environ.get("PATH", ""), sysconfig.get_path("scripts")]
    return shutil.which("mazemark", path=os.pathsep.join(filter(None, folders))) or "mazemark"
