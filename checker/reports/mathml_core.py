"""Rewrites latex2mathml's output in the MathML that browsers implement, spaced as TeX would space it."""

from __future__ import annotations

import unicodedata
from html import unescape
from xml.etree.ElementTree import Element

from checker.notation.tex import DELIMITERS

# An author's LaTeX must not bring links or styles into the page.
_ATTRIBUTES = {"mathvariant", "minsize", "maxsize", "stretchy", "width", "accent", "linethickness"}
_SIZED = {
    command: character
    for pair, commands in DELIMITERS.items()
    for character, command in zip(pair, commands, strict=True)
}
_DELIMITERS = {character for pair in DELIMITERS for character in pair}
_OPENING = {pair[0] for pair in DELIMITERS}
_FUNCTIONS = {"ln", "exp", "cos", "sin", "min", "max", "lim"}
_OVERHANGING = set("CFHIJKMNPSTUVWXYf")
_ORDINARY = set("∞∇/*′")
_ACCENTS = {"¯": "\u0304", "^": "\u0302", "~": "\u0303"}
_SCRIPTED = {"msub", "msup", "msubsup", "munder", "munderover"}
_TIGHT = {"lspace": "0", "rspace": "0"}
_THIN, _BIG = "0.167em", "1.2em"


def repair(element: Element, *, script: bool = False) -> None:
    element.attrib = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if element.text:
        _repair_token(element, unescape(element.text), script)
    for position, child in enumerate(element):
        repair(child, script=script or (element.tag in _SCRIPTED and position > 0))
        if child.tag == "mi" and child.text in _OVERHANGING and element.tag in ("mrow", "msup"):
            child.set("class", "overhanging")  # browsers add no italic correction
    if element.tag == "mover" and element[1].text in _ACCENTS:
        element.set("accent", "true")
        element[1].text, element[1].attrib = _ACCENTS[element[1].text], {"stretchy": "false"}
    elif element.tag == "msub" and element[0].text in _FUNCTIONS:
        element.tag = "munder"
        element[0].attrib = {"movablelimits": "true", "lspace": _THIN, "rspace": _THIN}
    elif element.tag in _SCRIPTED and element[0].get("minsize"):
        # A browser does not enlarge a delimiter that carries a script, unless it shares a row.
        group = Element("mrow")
        group.extend([element[0], Element("mi")])
        element[0] = group
    elif element.tag == "mrow":
        _space(list(element))


def _repair_token(token: Element, text: str, script: bool) -> None:
    token.text = text = _SIZED.get(text, text)
    if text in _DELIMITERS and token.tag != "mtext":
        token.tag = "mo"
        if token.get("minsize") == _BIG:  # a browser would leave room for the widest size that there is
            token.attrib = {}
        token.attrib = {"stretchy": "false", "symmetric": "true", **token.attrib, **_TIGHT}
        if text == "‖":
            token.attrib |= {"lspace": "0.06em", "rspace": "0.06em"}
    elif token.get("mathvariant", "").startswith("bold"):
        token.text = "".join(map(_bold, text))
    elif text in _FUNCTIONS and token.tag != "mtext":
        token.tag = "mo"
    elif token.tag == "mo" and (script or text in _ORDINARY):
        token.text = "∗" if text == "*" else text
        token.attrib |= _TIGHT
    elif token.tag == "mi" and "Α" <= text <= "Ω":
        token.set("mathvariant", "normal")


def _space(row: list[Element]) -> None:
    for before, token, after in zip([None, *row], row, [*row[1:], None], strict=False):
        starts = before is None or (
            before.tag == "mo" and before.text not in _DELIMITERS - _OPENING | _ORDINARY
        )
        if token.text == "−" and starts:
            token.attrib |= _TIGHT
        elif token.tag == "mo" and token.text in _FUNCTIONS:
            bracketed = after is not None and after.text in _OPENING
            token.attrib = {"lspace": "0" if starts else _THIN, "rspace": "0" if bracketed else _THIN}


def _bold(letter: str) -> str:
    """Browsers take a bold letter only as a character of its own."""
    name = unicodedata.name(letter, "").replace("LUNATE ", "")
    for word in "LATIN ", "GREEK ", "LETTER ":
        name = name.replace(word, "")
    upright = not letter.isalpha() or "Α" <= letter <= "Ω"
    try:
        return unicodedata.lookup(f"MATHEMATICAL BOLD {'' if upright else 'ITALIC '}{name}")
    except KeyError:
        return letter
