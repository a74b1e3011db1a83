"""Pieces, generated sets and placements."""
