import pytest

from tests.disputes.cases.factories import make_case


@pytest.fixture
def case(fan, dispute):
    """Three points, worded "one" to "three": a ruling each."""
    return make_case(fan, *dispute.rulings.all())
