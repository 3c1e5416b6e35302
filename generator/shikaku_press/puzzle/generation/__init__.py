"""Generate boards. Each module uses those below it in this list.

batch        runs batch requests on a worker pool; `failure` explains one that cannot be met
selection    retries seeds until a board is not a duplicate
generator    generates one board from one seed, to the criteria in `acceptance`
filling      adds clue cells to the user's pattern
annealing    mutates a draft until the deduction solver solves it at the requested level
clues_first  a draft with fixed clue cells, from the user or from `patterns` and `stamps`
rooms_first  a draft whose rooms come from `partition`, and whose clues are placed afterwards
tiling       the rooms of either kind of draft
factors      the room shapes of a times-table board
"""
