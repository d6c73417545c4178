"""A Word document."""

from collections.abc import Sequence
from io import BytesIO

import docx

from desk import APP_NAME
from desk.export.gate import Outgoing
from desk.export.layout import TITLE, details, heading, paragraphs


def write(ledes: Sequence[Outgoing]) -> bytes:
    document = docx.Document()
    document.core_properties.author = APP_NAME
    document.core_properties.comments = ""
    document.add_heading(TITLE, level=1)
    # Appending searches the whole body each time; inserting before a last paragraph does not.
    end = document.add_paragraph()
    heading_style = document.styles["Heading 2"].style_id
    for lede in ledes:
        end.insert_paragraph_before(heading(lede))._p.style = heading_style
        end.insert_paragraph_before().add_run(details(lede)).italic = True
        for paragraph in paragraphs(lede):
            end.insert_paragraph_before(paragraph)
    file = BytesIO()
    document.save(file)
    return file.getvalue()
