import pytest
from ixir.ir import Context, Location


@pytest.fixture(autouse=True)
def context():
    with Context() as context, Location.unknown():
        context.allow_unregistered_dialects = True
        yield context
