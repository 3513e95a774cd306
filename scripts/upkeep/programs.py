"""The programs in build/, as the scripts run them from the top of the checkout."""

import subprocess


def output_of(*command: object, check: bool = True) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=check, stdout=subprocess.PIPE, text=True).stdout


def mazemark(words: str, *verbatim: object, check: bool = True) -> str:
    return output_of("build/mazemark", *words.split(), *verbatim, check=check)
