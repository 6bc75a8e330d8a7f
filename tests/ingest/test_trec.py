"""The stories here are made up. Only their formats are TREC's."""

import gzip
import random
from datetime import datetime

import pytest
from store.living import column, command, select

from nmsql import NmsqlError
from nmsql.read import trec


def sentences(*documents):
    return "".join(
        f'<DOC>\n<DOCNO>\n<s docid="{name}" num="1"> {name}</s>\n</DOCNO>\n<TEXT>\n<P>\n'
        f'<s docid="{name}" num="7"> AT&T &amp; rivals\nmerge, x < 3.</s>\n'
        f"<S num=9 docid={name}> Shares rose. Bonds fell.</S>\n</P>\n</TEXT>\n</DOC>\n"
        for name in documents
    )


def story(name):
    body = "<TEXT>\n   One\nline.\n   Two.\n</TEXT><TEXT>Three.</TEXT>"
    return f"<DOC>\n<DOCNO> {name} </DOCNO>\n<HL> Big\nnews </HL>\n{body}</DOC>"


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(content)


def test_the_novelty_track_loads_relevant_sentences_in_each_topics_own_order(database, tmp_path):
    write(tmp_path / "docs", N51=sentences("XIE.2", "APW.1"), N52=sentences("APW.1", "XIE.2"))
    write(
        tmp_path,
        relevant="N51 APW.1:7\nN51 XIE.2:9\nN51 XIE.2:7\n\nN52 XIE.2:7\nN52 APW.1:7\nN53 NYT.3:1\n",
        new="N51 XIE.2:7\nN52 APW.1:7\n",
    )
    done = command("trec", database.path, "docs", "--relevant", "relevant", "--new", "new", cwd=tmp_path)
    assert "5 relevant sentences in 2 topics: 2 novel (40.00%) and 3 non-novel (60.00%)" in done.stdout
    assert "Left out 1 relevant sentence not in the files" in done.stdout and "3,454" in done.stdout
    database.score(profile="paper", level="sentence")
    assert select(database, "select topic, id, label from novelty order by topic, position") == [
        ("N51", "XIE.2:7", True),
        ("N51", "XIE.2:9", False),
        ("N51", "APW.1:7", False),
        ("N52", "APW.1:7", True),
        ("N52", "XIE.2:7", False),
    ]
    assert column(database, "select distinct text from novelty where id like '%:7'") == ["AT&T & rivals merge, x < 3."]


def test_one_command_goes_on_to_the_papers_comparisons(database, tmp_path):
    write(tmp_path, docs=sentences("A", "B"), relevant="N1 A:7\nN1 B:7\nN2 A:9\nN2 B:9", new="N1 A:7\nN2 A:9")
    options = ["--relevant", "relevant", "--new", "new", "--experiment", "results"]
    assert command("trec", database.path, "docs", *options, cwd=tmp_path).returncode == 0
    assert list((tmp_path / "results").glob("*.svg"))


@pytest.mark.parametrize("somewhat", [False, True])
def test_apwsj_is_ordered_by_date_and_keeps_only_topics_with_a_redundant_document(database, tmp_path, somewhat):
    write(tmp_path / "docs", ap="".join(map(story, ["AP880301-0002", "AP880301-0001", "AP880302-0001"])))
    (tmp_path / "docs/wsj.gz").write_bytes(gzip.compress(story("WSJ870324-0001").encode()))
    write(
        tmp_path,
        qrels="101 0 AP880301-0001 1\n101 0 AP880301-0002 1\n101 0 AP880302-0001 0\n101 0 WSJ870324-0001 1\n"
        "102 0 AP880301-0001 1\n",
        judged="q101 AP880301-0001 WSJ870324-0001\nq101 AP880301-0002 ? AP880301-0001\n",
    )
    report = database.trec(
        tmp_path / "docs", relevant=tmp_path / "qrels", redundant=tmp_path / "judged", somewhat=somewhat
    )
    assert "Left out 1 topic with no redundant document: Q102" in str(report)
    assert select(database, "select topic, id, label from documents order by position") == [
        ("Q101", "WSJ870324-0001", True),
        ("Q101", "AP880301-0001", False),
        ("Q101", "AP880301-0002", not somewhat),
    ]
    first = database.documents()[0]
    assert (first["time"], first["title"], first["text"]) == (
        datetime(1987, 3, 24),
        "Big news",
        "One line.\nTwo.\nThree.",
    )


@pytest.mark.parametrize(
    ("docs", "relevant", "message"),
    [
        (sentences("A")[:-35], "N51 A:7", "never closed"),
        (sentences("A"), "N51 A:7\n101 0 A 1", "line 2"),
        (sentences("A"), "N51 B:7", "none of the sentences"),
    ],
)
def test_damaged_or_mismatched_files_are_refused(database, tmp_path, docs, relevant, message):
    write(tmp_path, docs=docs, relevant=relevant, new="")
    with pytest.raises(NmsqlError, match=message):
        database.trec(tmp_path / "docs", relevant=tmp_path / "relevant", new=tmp_path / "new")


@pytest.mark.parametrize(
    ("parse", "sample"),
    [
        (trec.sentences, sentences("A", "B")),
        (trec.documents, story("AP880301-0001") * 2),
        (trec.topics, "<top><num> Number: 101 <title> Topic: Rates <desc> Cuts </top>" * 2),
        (trec.judged_sentences, "N51 A:7\nN51 B:8\n"),
        (trec.relevant_documents, "101 0 A 1\n101 0 B 0\n"),
        (lambda text, name: trec.redundant_documents(text, name, True), "q101 A B\nq101 C ? A\n"),
    ],
    ids=["sentences", "documents", "topics", "sentence qrels", "document qrels", "redundancy"],
)
def test_mangled_files_are_read_or_refused_clearly(parse, sample):
    chance, outcomes = random.Random(sample), set()
    pieces = [*'<>/"=:?& \n墙²', "9" * 5000, "&#" + "9" * 5000 + ";", "&#xD800;", "<s", "</s>", "<DOC>", "<top>"]
    for _ in range(400):
        text = sample
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 0, 1, 9]) :]
        try:
            repr(list(parse(text, "mangled"))).encode()
            outcomes.add("read")
        except NmsqlError as error:
            assert str(error).startswith("mangled") and len(str(error)) < 400
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
