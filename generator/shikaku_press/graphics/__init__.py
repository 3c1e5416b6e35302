"""Boards, solving steps and link previews as SVG and PNG."""
