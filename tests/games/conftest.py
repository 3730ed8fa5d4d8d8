import pytest

pytest.register_assert_rewrite("tests.games.table")

from tests.games.table import Family  # noqa: E402


@pytest.fixture(params=["ideal", "pixels"])
def family(request):
    return Family(ideal=request.param == "ideal")
