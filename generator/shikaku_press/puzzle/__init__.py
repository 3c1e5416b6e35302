"""The Shikaku engine: it proves, grades, explains and generates boards, and does no I/O.

board      a grid of cells, some of which hold a clue
cell       an index into the board, row by row from 0
clue       the area of the room that contains it, or ANY
room       a rectangle of cells that contains exactly one clue
candidate  a rectangle that has a clue's area, and contains that clue and no other
answer     one candidate for each clue, such that every cell is covered once
puzzle     a board that is proved to have exactly one answer
technique  one of five deduction rules, which have levels 1 to 5
grade      the name of the highest technique level that a board requires
"""
