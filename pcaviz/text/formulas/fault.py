"""The reason why a formula cannot be drawn."""

from pcaviz.text.wording import tr


class FormulaError(Exception):
    """An error that says why a formula cannot be drawn.

    It is translated only when it is read, because formulas are cached across languages.
    """

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self._message, self._details = message, details

    def __str__(self) -> str:
        return tr(self._message, **self._details)
