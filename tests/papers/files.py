"""Files to attach."""

import io
import json

from pypdf import PdfWriter

from barnsite import fonts
from barnsite.reports.typesetter import compiler


def pdf_saying(*pages, paper="us-letter"):
    source = b"""
    #let (font, paper, pages) = json(bytes(sys.inputs.given))
    #set text(font: font)
    #for words in pages { page(paper: paper, words) }
    """
    return compiler().compile(source, sys_inputs={"given": json.dumps([fonts.FAMILY, paper, pages])})


def changed(pdf, change):
    writer, content = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    change(writer)
    writer.write(content)
    return content.getvalue()


def locked(pdf, password="secret"):
    return changed(pdf, lambda writer: writer.encrypt(password, "owner", algorithm="RC4-128"))
