"""The table in the browser. Use it through `littlegames serve`."""

__all__: list[str] = []
