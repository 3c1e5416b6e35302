"""Parse and format boards in the formats that people exchange.

`grid`, `puzz_link`, `tatham` and `json_record` are strict codecs. `scanner` opens sources and finds
the boards in their text, using `inline` for boards within a line, `board_table` for boards in a
table, and `metadata` for titles and authors. `grid_rows` finds a grid's rows, and `grid_detection`
determines its dimensions. `tables` and `workbook` read rows, for class lists as well as boards.
"""
