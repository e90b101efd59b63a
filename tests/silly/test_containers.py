from collections import deque
from random import Random

import pytest

from littlegames.silly import Queue, Stack

KINDS = [(Stack, "push", "pop", [3, 2, 1]), (Queue, "enqueue", "dequeue", [1, 2, 3])]


def filled(kind, put):
    container = kind[int]()
    for item in (1, 2, 3):
        getattr(container, put)(item)
    return container


@pytest.mark.parametrize(("kind", "put", "take", "order"), KINDS)
def test_items_leave_in_order_and_then_it_is_empty(kind, put, take, order):
    container = filled(kind, put)
    assert str(container) == " ".join(map(str, order))
    for item in order:
        assert not container.empty()
        assert container.peek() == getattr(container, take)() == item
    assert container.empty()
    for method in (take, "peek"):
        with pytest.raises(IndexError, match="empty"):
            getattr(container, method)()


@pytest.mark.parametrize(("kind", "put", "take", "order"), KINDS)
def test_a_copy_is_equal_and_independent(kind, put, take, order):
    container = filled(kind, put)
    twin = container.copy()
    assert twin == container != order
    getattr(twin, take)()
    assert twin != container == filled(kind, put)


def test_a_queue_keeps_its_order_as_it_wraps_round_and_grows():
    rng, queue, expected = Random(1), Queue(), deque()
    for step in range(600):
        if expected and rng.random() < 0.4:
            assert queue.peek() == queue.dequeue() == expected.popleft()
        else:
            item = step if step % 7 else None
            queue.enqueue(item)
            expected.append(item)
        fresh = Queue()
        for item in expected:
            fresh.enqueue(item)
        assert queue.copy() == queue == fresh
        assert str(queue) == " ".join(map(str, expected))
    assert len(expected) > 64
