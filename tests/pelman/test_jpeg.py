import pytest

from pelman.jpeg import from_jpeg


@pytest.mark.parametrize("jpeg", [b"", b"no picture"])
def test_a_damaged_picture_is_called_so(jpeg):
    with pytest.raises(ValueError, match="damaged"):
        from_jpeg(jpeg)
