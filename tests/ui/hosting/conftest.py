from tests.ui.hosted import hosted, person, until  # noqa: F401
from tests.workers.conftest import shop  # noqa: F401
