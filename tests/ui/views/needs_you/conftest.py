from tests.server.conftest import join, portal

__all__ = ["join", "portal"]
