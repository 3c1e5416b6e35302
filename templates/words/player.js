{# Interface version: 2 #}
{# The messages of the player. %(room)s is a size and two corners, and %(clue)s a number or a ?.
   Each button has its message in data-says, in parts/player.html. #}
Object.assign(Shikaku.messages, {{ {
  "cell": names.cell_message,
  "box": names.room_message,

  "cellTitle": phrase("Row %(row)s, column %(column)s"),
  "comma": phrase(", "),
  "clue": phrase("clue %(clue)s"),
  "anyClue": phrase("clue of any area"),
  "empty": phrase("empty"),
  "noRoom": phrase("no room"),
  "in room": phrase("in the room %(room)s"),
  "in mark": phrase("pencilled for the %(clue)s, %(room)s"),

  "listed room": phrase("%(room)s, area %(area)s"),
  "listed mark": phrase("Pencilled for the %(clue)s: %(room)s."),
  "listed struck": phrase("Ruled out for the %(clue)s: %(room)s."),
  "placed room": phrase("Placed the room %(room)s."),
  "placed mark": phrase("Pencilled for the %(clue)s: %(room)s."),
  "placed struck": phrase("Ruled out for the %(clue)s: %(room)s."),
  "removed room": phrase("Removed the room %(room)s."),
  "removed mark": phrase("Removed the pencil mark %(room)s."),
  "removed struck": phrase("No longer ruled out: %(room)s."),

  "noClue": phrase("That has no clue."),
  "manyClues": plural("That has %(num)s clue.", "That has %(num)s clues, and needs just one."),
  "wrongArea": phrase("%(width)s × %(height)s is %(area)s, but the clue is %(clue)s."),
  "overlapsRoom": phrase("That overlaps a room."),
  "overlapsMark": phrase("That overlaps a pencil mark."),
  "duplicate": phrase("That is already there."),
  "nothingHere": phrase("Nothing to remove there."),
  "noDrag": phrase("A drag removes nothing. Choose a room, or turn off “Remove a room” to draw."),

  "corner": phrase("First corner: %(cell)s. Choose the opposite one."),
  "draw": phrase("Drag from corner to corner to draw a room."),
  "pencilled": phrase("Every room is pencilled."),
  "finish": phrase("Finish the board"),
  "solutionHidden": phrase("The solution is hidden."),

  "won": phrase("Solved!"),
  "unaided": phrase("Time %(time)s, with no hints."),
  "helped": plural("Time %(time)s, with %(num)s hint.", "Time %(time)s, with %(num)s hints."),
  "peeked": phrase("Time %(time)s, with a look at the solution."),
} | tojson }});
