import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from mdl import InputError, TooLarge
from mdl.corpus import count_corpus


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(data):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        entry = tarfile.TarInfo("./corpus/a.conllu")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


PACKINGS = {
    "a.conllu.gz": gzip.compress,
    "A.CONLLU.XZ": lzma.compress,
    "a.conllu.bz2": bz2.compress,
    "a.tar.gz": tarred,
    "a.zip": lambda data: zipped(
        {
            "x/a.conllu.gz": gzip.compress(data),
            "__MACOSX/x/._a.conllu": b"\0",
            "x/LICENSE.txt": "hi",
        }
    ),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_packed_files_count_like_plain_ones(name, gift, write):
    packed = write(f"folder/deep/{name}", PACKINGS[name](gift.encode()))
    plain = count_corpus(write("plain.conllu", gift))
    assert count_corpus(packed) == count_corpus(packed.parents[1]) == plain


@pytest.mark.parametrize("name", PACKINGS)
def test_a_cut_off_archive_is_named(name, gift, write):
    data = PACKINGS[name](gift.encode())
    with pytest.raises(InputError, match=f"{name}.*cannot read it"):
        count_corpus(write(name, data[: len(data) // 2]))


@pytest.mark.parametrize("name", ["a.txt", "a"])
def test_the_content_decides_when_the_name_does_not(name, gift, write):
    assert count_corpus(write(name, gift)).constructions[3].counts.c == 1


def test_text_beside_annotated_files_is_reported(gift, write, tmp_path):
    write("a.conllu", gift), write("notes.txt", "Some notes."), write(".hidden.conllu", "junk")
    counts = count_corpus(tmp_path)
    assert counts.words == 4
    assert "notes.txt" in counts.warnings[0]


def test_what_is_not_a_corpus_is_refused(write, tmp_path):
    for path, cause in [
        (tmp_path / "absent", "no such file"),
        (write("empty/a.pdf", "x").parent, "holds no"),
        (write("counts.csv", "construction,a"), "--counts"),
        (write("outer.zip", zipped({"inner.zip": b""})), "inside an archive"),
    ]:
        with pytest.raises(InputError, match=cause):
            count_corpus(path)


def test_an_endless_sentence_is_refused(write, short_pieces):
    with pytest.raises(TooLarge, match="no sentence ends"):
        count_corpus(write("a.conllu", b"x" * 21_000))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_file_that_is_cut_or_damaged_at_a_header_is_refused(pack, gift, write, tmp_path):
    with tarfile.open(tmp_path / "whole.tar", "w", format=tarfile.GNU_FORMAT) as archive:
        for name in "a.conllu", "b.conllu":
            archive.add(write(name, gift), name)
    whole = (tmp_path / "whole.tar").read_bytes()
    assert count_corpus(write("a.tar", pack(whole))).words == 8
    for broken in whole[:1024], whole[:1200], whole[:1024] + b"x" + whole[1025:]:
        with pytest.raises(InputError, match=r"a\.tar: .*header is cut off or damaged"):
            count_corpus(write("a.tar", pack(broken)))


def test_a_file_that_was_added_to_an_archive_again_is_counted_once(gift, write, tmp_path):
    path = write("a.conllu", gift)
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for content in gift.encode() * 3, gift.encode():
            (entry := tarfile.TarInfo("a.conllu")).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    assert count_corpus(tmp_path / "a.tar") == count_corpus(path)
