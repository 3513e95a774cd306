"""The programs in build/, as the scripts run them from the top of the checkout."""

import subprocess


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def mazemark(words: str, *verbatim: object) -> str:
    return output_of("build/mazemark", *words.split(), *verbatim)
