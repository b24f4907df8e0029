import gc

import pytest
from pydantic import BaseModel, ValidationError

from byleave.core.loading import loading_libraries


def test_a_model_that_is_loaded_late_still_checks_its_input():
    with loading_libraries():

        class Late(BaseModel):
            number: int

    assert not Late.__pydantic_complete__
    assert Late(number="7").number == 7
    with pytest.raises(ValidationError):
        Late(number="seven")


def test_a_failed_import_leaves_the_collector_and_pydantic_as_they_were():
    with pytest.raises(ImportError), loading_libraries():
        import byleave.absent  # noqa: F401

    class Usual(BaseModel):
        number: int

    assert gc.isenabled()
    assert Usual.__pydantic_complete__
