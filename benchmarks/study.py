"""Print the placement study, to be stored as content/data/placement-study.json."""

import json

from shikaku_press.puzzle.generation.placement_study import run_study

if __name__ == "__main__":
    print("[\n" + ",\n".join(map(json.dumps, run_study())) + "\n]")
