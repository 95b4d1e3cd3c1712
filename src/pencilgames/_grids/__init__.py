"""What the games on 3x3 grids share: tables, notation and a base for their states."""
