from tests.support.cli import byleave


def test_the_sample_change_undoes_the_fix_of_a_sample_bug():
    result = byleave("demo", "--format", "json")
    (finding,) = (one for one in result.json["findings"] if one["rule"] == "history.undone-fix")
    assert "Customers are paid to take an order" in finding["message"]
    assert "sample" in result.err


def test_the_sample_tracker_is_imported_for_real(home):
    shown = byleave("demo", "bugs", "--format", "json").json
    assert shown["stats"]["total"] > 300
    assert shown["locate"]["results"][0]["path"] == "src/shop/checkout.py"
    assert "This is a sample" in byleave("demo", "bugs").out
    assert not home.exists()
