from byleave.guard.markdown import inert


def test_a_block_may_hold_the_opening_line_of_another():
    assert inert("```\na\n```python\nb\n```") == "````\na\n```python\nb\n````"
