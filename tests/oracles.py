"""Slow reference implementations of the rules, which share no code with the package.

A board is a list of rows, in which 0 is an empty cell and -1 or "?" is a clue of any area. A cell
is (row, column), a room is a frozenset of cells, and a state maps each clue cell to the set of its
remaining candidate rooms.
"""

from itertools import product


def get_clues(rows):
    return {(y, x): clue for y, row in enumerate(rows) for x, clue in enumerate(row) if clue}


def get_cells(rectangle):
    top, left, height, width = rectangle
    return frozenset(product(range(top, top + height), range(left, left + width)))


def get_all_cells(rows):
    return get_cells((0, 0, len(rows), len(rows[0])))


def iter_rectangles(rows):
    """Yield each candidate as ((top, left, height, width), clue cell)."""
    board_height, board_width = len(rows), len(rows[0])
    for top in range(board_height):
        column_clues = [[] for _ in range(board_width)]  # within rows `top` to `bottom`
        for bottom in range(top, board_height):
            for x, clue in enumerate(rows[bottom]):
                column_clues[x] += [(bottom, x)] if clue else []
            for left in range(board_width):
                clue_cells = []
                for right in range(left, board_width):
                    clue_cells += column_clues[right]
                    if len(clue_cells) > 1:
                        break
                    height, width = bottom + 1 - top, right + 1 - left
                    for y, x in clue_cells:
                        if rows[y][x] in (-1, "?", height * width):
                            yield (top, left, height, width), (y, x)


def find_candidates(rows):
    """Return the initial state of a board."""
    state = {cell: set() for cell in get_clues(rows)}
    for rectangle, clue_cell in iter_rectangles(rows):
        state[clue_cell].add(get_cells(rectangle))
    return state


def find_answers(rows):
    """Return the set of all answers, by brute force."""
    rooms = [room for candidates in find_candidates(rows).values() for room in candidates]

    def iter_covers(free_cells):
        if not free_cells:
            yield frozenset()
            return
        first_cell = min(free_cells)
        for room in rooms:
            if first_cell in room and room <= free_cells:
                yield from (cover | {room} for cover in iter_covers(free_cells - room))

    return set(iter_covers(get_all_cells(rows)))


def iter_answers(rows):
    """Yield the answers by Knuth's Algorithm X, for a board too large for brute force."""

    def iter_covers(rooms_by_cell):
        if not rooms_by_cell:
            yield frozenset()
            return
        for room in min(rooms_by_cell.values(), key=len):
            overlapping = set().union(*(rooms_by_cell[cell] for cell in room))
            remaining = {
                cell: rooms - overlapping
                for cell, rooms in rooms_by_cell.items()
                if cell not in room
            }
            yield from (cover | {room} for cover in iter_covers(remaining))

    rooms_by_cell = {cell: set() for cell in sorted(get_all_cells(rows))}
    for room in set().union(*find_candidates(rows).values()):
        for cell in room:
            rooms_by_cell[cell].add(room)
    return iter_covers(rooms_by_cell)


def is_answer(rows, rooms):
    has_matching_clues = all(
        [rows[y][x] for y, x in room if rows[y][x]] in ([len(room)], [-1]) for room in rooms
    )
    covered_cells = sorted(cell for room in rooms for cell in room)
    return has_matching_clues and covered_cells == sorted(get_all_cells(rows))


def assign_cells(state, clue_cell, cells):
    """Return the state in which `cells` belong to the clue at `clue_cell`."""
    return {
        other: {
            room for room in rooms if (cells <= room if other == clue_cell else not cells & room)
        }
        for other, rooms in state.items()
    }


def find_covering_clues(state, cell):
    return [clue_cell for clue_cell, rooms in state.items() if any(cell in room for room in rooms)]


def has_contradiction(state, all_cells):
    covered_cells = {cell for rooms in state.values() for room in rooms for cell in room}
    return not all(state.values()) or covered_cells != all_cells


def apply_techniques(state, all_cells, max_level):
    """Apply the techniques of docs/grades.md, up to `max_level`, until nothing changes."""
    while not has_contradiction(state, all_cells):
        previous = state
        for clue_cell in state:
            if state[clue_cell] and max_level >= (1 if len(state[clue_cell]) == 1 else 2):
                state = assign_cells(state, clue_cell, frozenset.intersection(*state[clue_cell]))
        for cell in all_cells if max_level >= 3 and state == previous else ():
            if len(clue_cells := find_covering_clues(state, cell)) == 1:
                state = assign_cells(state, clue_cells[0], {cell})
        for clue_cell in state if max_level >= 4 and state == previous else ():
            for room in state[clue_cell]:
                assumed = assign_cells(state, clue_cell, room)
                if max_level == 5:
                    assumed = apply_techniques(assumed, all_cells, 3)
                if has_contradiction(assumed, all_cells):
                    state = state | {clue_cell: state[clue_cell] - {room}}
        if state == previous:
            break
    return state


def grade_board(rows):
    """Return the grade and the depth."""
    state, all_cells = find_candidates(rows), get_all_cells(rows)
    for level, grade in enumerate(["beginner", "easy", "medium", "hard", "expert"], 1):
        depth = sum(len(rooms) > 1 for rooms in state.values()) / len(state)
        state = apply_techniques(state, all_cells, level)
        if all(len(rooms) == 1 for rooms in state.values()):
            return grade, depth
    return "beyond", None


def get_transforms(rows):
    """Return the set of the board's rotations and reflections."""
    transforms = set()
    for _ in range(4):
        rows = tuple(zip(*rows[::-1], strict=True))
        transforms |= {rows, rows[::-1]}
    return frozenset(transforms)


def create_random_rows(random, width, height):
    """Return a random partition's clues. 10% are "?", and 30% of boards have two cells swapped."""
    rows = [[0] * width for _ in range(height)]
    free_cells = set(get_all_cells(rows))
    while free_cells:
        shapes = (get_cells((*min(free_cells), *size)) for size in product(range(1, 5), repeat=2))
        room = sorted(random.choice([shape for shape in shapes if shape <= free_cells]))
        y, x = random.choice(room)
        rows[y][x] = -1 if random.random() < 0.1 else len(room)
        free_cells -= set(room)
    if random.random() < 0.3:
        (y, x), (v, u) = random.choices(sorted(get_all_cells(rows)), k=2)
        rows[y][x], rows[v][u] = rows[v][u], rows[y][x]
    return rows


def create_large_rows(random, board_width, board_height, room_count, any_clue_count=0):
    """Return the clues of a guillotine partition, of which `any_clue_count` are "?"."""
    rooms = [(0, 0, board_height, board_width)]
    while len(rooms) < room_count:
        (room,) = random.choices(rooms, [height * width - 1 for _, _, height, width in rooms])
        rooms.remove(room)
        top, left, height, width = room
        if width == 1 or (height > 1 and random.random() < 0.5):
            cut = random.randrange(1, height)
            rooms += [(top, left, cut, width), (top + cut, left, height - cut, width)]
        else:
            cut = random.randrange(1, width)
            rooms += [(top, left, height, cut), (top, left + cut, height, width - cut)]
    random.shuffle(rooms)
    rows = [[0] * board_width for _ in range(board_height)]
    for index, (top, left, height, width) in enumerate(rooms):
        clue = -1 if index < any_clue_count else height * width
        rows[top + random.randrange(height)][left + random.randrange(width)] = clue
    return rows
