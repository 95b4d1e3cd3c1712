"""A board as plain data, which you can send as JSON, print, or draw as SVG.

A `Diagram` has one or more panels, and a `Panel` is a rectangle of cells. Pigpen has
nine panels and O-X Layers three. Most games need one, which `Diagram.from_rows` makes.
"""

from pencilgames.drawing._diagram import Diagram
from pencilgames.drawing._parts import DARK, LIGHT, Cell, Line, Panel, Theme

__all__ = ["DARK", "LIGHT", "Cell", "Diagram", "Line", "Panel", "Theme"]
