"""Decoding gives the same text and lines wherever the blocks end."""

import bz2
import gzip
import io
import lzma

import pytest

from mdl import InputError, TooLarge
from mdl.files import text

TEXT = "café\n\n😀 b\nend\n"


@pytest.fixture(params=[1, 2, 3, 5, 1000], autouse=True)
def block_size(request, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", request.param)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_marked_files_read_alike_even_when_joined(encoding, newline):
    saved = ("\ufeff" + TEXT.replace("\n", newline)).encode(encoding)
    read = ""
    for line, block in text.text_blocks(io.BytesIO(saved * 2), "a.txt"):
        assert line == read.count("\n") + 1
        read += block
    assert read == TEXT * 2


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("fault", [b"caf\xe9", b"a\0"])
def test_a_bad_byte_is_named_with_its_line(fault, newline):
    with pytest.raises(InputError, match=r"a\.txt, line 3: .*save it as UTF-8"):
        list(text.text_blocks(io.BytesIO(newline.join([b"one", b"", fault, b"four"])), "a.txt"))


def test_a_file_past_its_limit_stays_too_large_when_the_error_is_placed(tmp_path):
    (tmp_path / "a.txt").write_text("abcd")
    assert text.read_text(tmp_path / "a.txt", limit=4) == "abcd"
    with pytest.raises(TooLarge) as caught:
        text.read_text(tmp_path / "a.txt", limit=3)
    assert isinstance(caught.value.at("b.txt"), TooLarge)


@pytest.mark.parametrize(("ending", "packer"), [("gz", gzip), ("XZ", lzma), ("bz2", bz2)])
def test_a_compressed_file_is_read_within_the_limit_unless_it_is_cut(ending, packer, tmp_path):
    path, packed = tmp_path / f"a.csv.{ending}", packer.compress(TEXT.encode() * 100)
    path.write_bytes(packed)
    assert text.read_text(path, unpack=True) == TEXT * 100
    with pytest.raises(TooLarge):
        text.read_text(path, limit=1000, unpack=True)
    path.write_bytes(packed[:-9])
    with pytest.raises(InputError, match="check that it is whole"):
        text.read_text(path, unpack=True)


def test_what_is_saved_under_a_compressed_name_is_read_back(tmp_path):
    text.write_atomically(tmp_path / "counts.csv.gz", TEXT)
    assert text.read_text(tmp_path / "counts.csv.gz") == TEXT


def test_a_read_only_file_is_not_replaced(tmp_path, refusal):
    (path := tmp_path / "a.txt").write_text("old")
    path.chmod(0o444)
    assert "it is read-only" in refusal(text.write_atomically, path, "new")
    assert path.read_text() == "old"
