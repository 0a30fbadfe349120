"""Whatever has become of Numba's cache, a kernel gives its result."""

import runpy

import numba
import pytest

SOURCE = """
from cpi.search.weights.compiler import compiled

@compiled
def double(x):
    return 2 * x
"""


@pytest.fixture
def hits(tmp_path, monkeypatch):
    """Define the kernel afresh and run it, as a new process would. Gives the cache's hits."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (file := tmp_path / "kernel.py").write_text(SOURCE)

    def run():
        double = runpy.run_path(str(file), run_name="__main__")["double"]
        assert double(21) == 42
        return sum(double.stats.cache_hits.values())

    return run


def test_a_kernel_is_compiled_again_once_a_file_beside_it_changes(hits, tmp_path):
    assert [hits(), hits()] == [0, 1]
    (tmp_path / "constants.py").write_text("FACTOR = 3")
    assert [hits(), hits()] == [0, 1]


@pytest.mark.parametrize(("name", "second"), [(".#kernel.py", 1), ("moved.py", 0)])
def test_a_dangling_link_beside_a_kernel_costs_at_most_its_cache(name, second, hits, tmp_path):
    (tmp_path / name).symlink_to(tmp_path / "gone")
    assert [hits(), hits()] == [0, second]


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes(255 - byte for byte in data[middle:][:8]) + data[middle + 8 :]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda d: d[:-40], lambda _: b"junk", flipped])
def test_a_damaged_cache_is_replaced(ending, damage, hits, tmp_path):
    assert hits() == 0
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [hits(), hits()] == [0, 1]


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_file_that_can_be_neither_read_nor_replaced_is_done_without(ending, hits, tmp_path):
    hits()
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.unlink()
    file.mkdir()  # Permissions would not stop the superuser.
    assert [hits(), hits()] == [0, 0]


def test_no_folder_for_a_cache_is_needed(hits, tmp_path, monkeypatch):
    for name in "cache", "__pycache__":
        (tmp_path / name).touch()
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    assert [hits(), hits()] == [0, 0]
