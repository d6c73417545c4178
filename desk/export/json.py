"""JSON, for a script or a site."""

import json

from desk.export.publication import Publication, clean


def write(publication: Publication) -> bytes:
    pieces = [item.piece for item in publication.items]
    items = [
        {
            "id": None if piece.at_a_home else piece.report_id,
            "lede": clean(piece.text),
            "story": list(map(clean, piece.paragraphs)),
            "headline": clean(piece.headline or piece.drafted_headline) or None,
            "kind": piece.kind,
            "writers": list(map(clean, piece.writers)),
            "protected": piece.protected,
            "corrected": piece.is_correction,
            "card": piece.card._asdict() if piece.card else None,
        }
        for piece in pieces
    ]
    return (json.dumps(items, ensure_ascii=False, indent=2) + "\n").encode()
