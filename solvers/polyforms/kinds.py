"""Every kind of study. This is the one place where a kind is registered."""

from polyforms.squares.frame import Frame, QuiltFrame
from polyforms.study import Study

KINDS: dict[str, type[Study]] = {each.kind: each for each in (Frame, QuiltFrame)}
