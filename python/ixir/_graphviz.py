"""Pictures for notebooks."""

import subprocess

_TIMEOUT_SECONDS = 20


def to_svg(graph: str) -> str | None:
    """What Graphviz's `dot` draws, or `None` if it is missing, fails or takes too long."""
    try:
        drawn = subprocess.run(
            ["dot", "-Tsvg"],
            input=graph.encode(),
            capture_output=True,
            check=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return drawn.stdout.decode()
