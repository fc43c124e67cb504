"""The slips that an author makes, as changes to a claim."""

from checker.terms import BINDERS, INTEGER, LIMITS, ORDERS, RANGED, RELATIONS, ZERO, make, number

REVERSED, HALVED = "reversed", "halved"
_OPPOSITE = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}
_STRICT = {"<=": "<", ">=": ">", "=": "<"}


def mutants(claim):
    """Each mutant once, as (kind, claim)."""
    kinds = {}
    for kind, mutant in _of_claim(claim):
        kinds.setdefault(mutant, kind)
    return [(kind, mutant) for mutant, kind in kinds.items() if mutant is not claim]


def _inside(term, position, mutate):
    for kind, part in mutate(term.parts[position]):
        yield kind, term.with_parts(*term.parts[:position], part, *term.parts[position + 1 :])


def _of_claim(claim):
    if claim.op in RELATIONS:
        yield from _of_relation(claim)
        yield from _of_parts(claim)
    elif claim.op == "implies":
        yield from _inside(claim, 0, _of_range)
        yield from _inside(claim, 1, _of_claim)
    elif claim.op in ("forall", "and", "always"):
        for position in range(claim.op == "forall", len(claim.parts)):
            yield from _inside(claim, position, _of_claim)
    else:
        yield from _of_parts(claim)


def _of_relation(relation):
    left, right = relation.parts
    if relation.op in ORDERS:
        yield REVERSED, make(_OPPOSITE[relation.op], left, right)
        if relation.op[0] == "<" and right is not ZERO:
            yield HALVED, relation.with_parts(left, right / 2)
        elif relation.op[0] == ">" and right is not ZERO:
            yield HALVED, relation.with_parts(left / 2, right)
    if relation.op in _STRICT and left.sort.accepts(INTEGER):
        yield "strict", make(_STRICT[relation.op], left, right)


def _of_range(premise):
    if premise.op == "and":
        for position in range(len(premise.parts)):
            yield from _inside(premise, position, _of_range)
    elif premise.op == "<=" and all(side.sort is INTEGER for side in premise.parts):
        yield "limit", premise.with_parts(premise.parts[0], premise.parts[1] + 1)


def _shifted(kind):
    return lambda index: [(kind, index + 1), (kind, index - 1)]


def _of_parts(term):
    for position, part in enumerate(term.parts):
        if term.op in BINDERS and position == 0:
            continue
        if term.op in RANGED and position > 1:
            yield from _inside(term, position, _shifted("limit"))
        elif term.op in ("apply", "known") and part.sort is INTEGER:
            yield from _inside(term, position, _shifted("index"))
        elif not (term.op in LIMITS and position > 1):
            yield from _inside(term, position, _of_term)
        if term.op == "add" and position > 0:
            yield from _inside(term, position, lambda p: [("sign", p.parts[0] if p.op == "neg" else -p)])


def _of_term(term):
    if term.op == "number":
        yield "constant", number(term.head + 1)
        if term.head > 1:
            yield "constant", number(term.head - 1)
    yield from _of_parts(term)
