"""JSON, for a script or a site."""

import json
from collections.abc import Sequence

from desk.export.gate import Outgoing
from desk.export.layout import clean


def write(ledes: Sequence[Outgoing]) -> bytes:
    items = [
        {
            "id": lede.report_id,
            "lede": clean(lede.text),
            "headline": clean(lede.headline) or None,
            "kind": lede.kind,
            "writers": list(map(clean, lede.writers)),
            "protected": lede.protected,
            "card": lede.card._asdict() if lede.card else None,
        }
        for lede in ledes
    ]
    return (json.dumps(items, ensure_ascii=False, indent=2) + "\n").encode()
