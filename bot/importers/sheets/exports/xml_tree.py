"""XML from anyone, parsed safely."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rules.core.errors import RuleError

_PIECE = 1 << 16


def parse_xml(text: str) -> Element:
    """Parse with no DTD and no namespaces, the two ways in which a small file can grow huge."""

    def refuse(*_: object) -> None:
        raise RuleError("That XML declares a DOCTYPE or entities, which are not read. Export it again.")

    tree = TreeBuilder()
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = tree.start
    parser.EndElementHandler = tree.end
    parser.CharacterDataHandler = tree.data
    data = text.encode(errors="replace")
    try:
        for at in range(0, len(data), _PIECE):  # Other threads run between the pieces.
            parser.Parse(data[at : at + _PIECE])
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise RuleError(
            f"That XML is damaged or cut short at line {error.lineno}. Export it again, and upload the file."
        ) from None
    return tree.close()
