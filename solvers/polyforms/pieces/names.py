"""The usual names of small polyforms. A slash ends a row.

No name is in two sets, so that any sets can be mixed: the bar hexiamond goes by its other name,
the rhomboid, and small polyhexes and polyiamonds end in h and t.
"""

USUAL_NAMES: dict[str, dict[str, str]] = {
    "square": {
        "O1": "#",
        "I2": "##",
        "I3": "###",
        "V3": "#./##",
        "I4": "####",
        "L4": "#./#./##",
        "O4": "##/##",
        "S4": ".##/##.",
        "T4": "###/.#.",
        "F": ".##/##./.#.",
        "I": "#/#/#/#/#",
        "L": "#./#./#./##",
        "N": ".#/.#/##/#.",
        "P": "##/##/#.",
        "T": "###/.#./.#.",
        "U": "#.#/###",
        "V": "#../#../###",
        "W": "#../##./.##",
        "X": ".#./###/.#.",
        "Y": ".#/##/.#/.#",
        "Z": "##./.#./.##",
    },
    "hex": {
        "O1h": "#",
        "I2h": "##",
        "A3h": ".#/##",
        "I3h": "###",
        "V3h": "##/.#",
        "Arch": ".##/#.#",
        "Bar": "####",
        "Bee": "##/##",
        "Pistol": "###/#..",
        "Propeller": ".#./.##/#..",
        "Wave": "##./.##",
        "Worm": "###/..#",
    },
    "triangle": {
        "T1t": "#",
        "I2t": "##",
        "I3t": "###",
        "C4t": "###/#..",
        "I4t": "####",
        "T4t": "..#./.###",
        "C5t": "###/#.#",
        "I5t": "#####",
        "L5t": "####/#...",
        "P5t": "..#../.####",
        "Butterfly": ".###/.###",
        "Chevron": "....##/.####.",
        "Crook": "#####/#....",
        "Crown": "#####/..#..",
        "Hexagon": "###/###",
        "Hook": "...##/.####",
        "Lobster": "..#.#/..###/...#.",
        "Rhomboid": "######",
        "Signpost": "....#/.####/...#.",
        "Snake": "....#/.####/.#...",
        "Sphinx": "..#.../.#####",
        "Yacht": "..#.#/.####",
    },
}

# Mirror images that have names of their own; the others get a prime, as in F'.
MIRROR_NAMES = {"L4": "J4", "S4": "Z4"}

# Pieces with no usual name are numbered: 6-1 is the first hexomino, 5h-1 the first pentahex.
GRID_LETTERS = {"square": "", "hex": "h", "triangle": "t"}
