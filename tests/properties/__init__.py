"""The rules of the games and the library's promises, as Hypothesis properties.

`pytest tests/properties --collect-only -q` lists them. A plain run is seeded, and
`--hypothesis-profile=thorough` draws 1,000 fresh examples for each test.
"""
