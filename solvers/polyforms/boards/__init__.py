"""The cell complex, its builders and its symmetries."""
