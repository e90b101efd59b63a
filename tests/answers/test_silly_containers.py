import pytest

from littlegames.answers.silly.queue import Queue
from littlegames.answers.silly.stack import Stack

KINDS = [(Stack, "push", "pop", [3, 2, 1]), (Queue, "enqueue", "dequeue", [1, 2, 3])]


@pytest.mark.parametrize(("kind", "put", "take", "order"), KINDS)
def test_items_leave_in_order_and_then_it_is_empty(kind, put, take, order):
    container = kind[int]()
    for item in (1, 2, 3):
        getattr(container, put)(item)
    assert str(container) == " ".join(map(str, order))
    for item in order:
        assert not container.empty()
        assert container.peek() == getattr(container, take)() == item
    assert container.empty()
    for method in (take, "peek"):
        with pytest.raises(IndexError, match="empty"):
            getattr(container, method)()
