"""tilewright prepare, which the window runs so that compiling never stalls it."""

from polyforms.tiling.warming import warm_up


def prepare() -> None:
    """Compile the solver into its cache."""
    warm_up()
