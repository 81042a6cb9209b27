from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daily2048.storage.cache import Cache, get_cache_path
from daily2048.storage.paths import get_cache_directory

CACHE = Cache("test")


def test_reading_an_empty_cache_creates_nothing():
    assert CACHE.get("key") is None
    assert CACHE.get_all() == {}
    assert not get_cache_directory().exists()


def test_values_are_stored_replaced_and_deleted_per_namespace():
    Cache("other").put("a", b"other")
    CACHE.put_many({"a": b"old", "b": b"", "caf\udce9": b"\xff"})
    CACHE.put_json("a", [1, "é"])
    assert CACHE.get_json("a") == [1, "é"]
    assert CACHE.contains("b")
    CACHE.delete("a", "missing")
    assert CACHE.get_all() == {"b": b"", "caf\udce9": b"\xff"}
    assert Cache("other").get("a") == b"other"


def test_the_oldest_writes_are_evicted():
    CACHE.put("unlimited", b"")
    cache = Cache("limited", max_entries=2)
    for key in "abac":
        cache.put(key, b"")
    assert cache.get_all().keys() == {"a", "c"}
    assert CACHE.contains("unlimited")


def test_concurrent_writes_are_all_stored():
    keys = [str(number) for number in range(20)]
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(lambda key: CACHE.put(key, b""), keys))
    assert CACHE.get_all().keys() == set(keys)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:5000],
        lambda content: b"\xff" * 99,
        lambda content: content.replace(b"value-1", b"value-2"),
        lambda content: content.replace(b"checksum", b"check\xffum"),
    ],
)
def test_a_damaged_database_misses_and_then_works(damage):
    CACHE.put("key", b"value-1")
    damaged = damage(get_cache_path().read_bytes())
    get_cache_path().write_bytes(damaged)
    assert CACHE.get("key") is None
    get_cache_path().write_bytes(damaged)
    CACHE.put("key", b"new")
    assert CACHE.get("key") == b"new"


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-150, 110), st.integers(0, 255))))
def test_altered_bytes_never_give_a_wrong_value(changes):
    get_cache_path().unlink(missing_ok=True)
    CACHE.put_many(values := {"a": b"first", "b": b"second"})
    content = bytearray(get_cache_path().read_bytes())
    for page_index, offset, byte in changes:  # Each page has its header first and its rows last.
        content[page_index * 4096 + offset] = byte
    get_cache_path().write_bytes(content)
    assert CACHE.get_all().items() <= values.items()
    CACHE.put("a", b"first")
    assert CACHE.get("a") in (None, b"first")


def test_an_unwritable_cache_misses():
    get_cache_directory().parent.mkdir(parents=True, exist_ok=True)
    get_cache_directory().write_text("a file instead of the directory")
    CACHE.put("key", b"value")
    assert CACHE.get("key") is None
