from tests.sources.conftest import connect  # noqa: F401
