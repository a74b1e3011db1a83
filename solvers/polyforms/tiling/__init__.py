"""Tiling as exact cover: the kernels, counting, listing and checking."""
