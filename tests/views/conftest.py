from tests.ui.conftest import start

__all__ = ["start"]
