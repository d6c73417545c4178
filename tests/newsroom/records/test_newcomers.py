from desk.newsroom.records import newcomers


def test_an_id_is_told_from_those_that_begin_or_end_as_it_does(monkeypatch):
    monkeypatch.setattr(newcomers, "_LISTS", 1)
    known = newcomers.Newcomers()
    known.add(["123", "12", "23"], [1, 16, 3_000_000])
    assert known.serials_of(["1", "12", "23", "3", "123", "10"]) == {
        "12": 16,
        "23": 3_000_000,
        "123": 1,
    }
