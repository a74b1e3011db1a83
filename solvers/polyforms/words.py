"""Wording shared by messages."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """As in "1 cell" and "2,500 cells"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
