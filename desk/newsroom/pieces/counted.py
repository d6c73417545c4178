"""What the pieces that can give a count share: their figures travel, and are watched."""

from collections.abc import Mapping

from desk.claims import Finding
from desk.newsroom.counting.figures import FigureSource
from desk.newsroom.events import Basis, Recounted
from desk.newsroom.pieces.piece import Piece


class CountedPiece(Piece):
    source: FigureSource

    def figures_since(self, then: Basis) -> list[str]:
        return self.source.revisions(then)

    def to_carry(self) -> Recounted:
        return Recounted(figures=self.source.now(self.basis, self.reviewed_basis))

    @property
    def drafted_figures(self) -> Mapping[str, str]:
        """Those that the product chose to print together, having weighed each against the rest."""
        return {}

    @property
    def cautions(self) -> list[Finding]:
        if not self.basis.figures:
            return []
        from desk.newsroom.pieces.counts_in_print import subtractions  # deferred: it loads NumPy

        return subtractions(self.source.store, self.id, self.basis.figures, self.drafted_figures)
