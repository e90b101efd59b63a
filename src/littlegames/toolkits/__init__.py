"""The Mind Reading Card Game for research toolkits: import `.pettingzoo` or `.openspiel`."""

__all__: list[str] = []
