"""Find a board with exactly one answer near a draft. Each module uses those below it in this list.

search    edits boards that have an answer until one has no second answer
retiling  repartitions all or part of a board, and edits its clues to match the new rooms
changes   the differences between a draft and another board, and their cost
"""
