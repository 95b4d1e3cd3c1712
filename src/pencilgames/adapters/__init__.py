"""Games in the forms that learning frameworks expect. Each adapter needs its extra."""

__all__: list[str] = []
