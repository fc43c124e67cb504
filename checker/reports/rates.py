"""The table of rates: a group of rows for each schedule, and in it a row for each bound."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from checker.entries import Rate, Step
from checker.notation import layout, layout_order, layout_series, text
from checker.terms import And, make

from .record import Rates, Row, Sentence, Table, plain
from .sentences import finished, listed, sentence

_HEADER = (("bound",), ("order",), ("leading term",))


def schedule_of(rate: Rate) -> Sentence:
    where: Sentence = (" with ", layout(And(*rate.where))) if rate.where else ()
    return (layout(make("=", rate.sequence, rate.schedule)), *where)


def rate_name(rate: Rate) -> str:
    where = f" with {text(And(*rate.where))}" if rate.where else ""
    return f"rate of {rate.bound.name} for {rate.schedule_text}{where}"


def rate_facts(rate: Rate) -> dict[str, object]:
    best = rate.best and dict(zip(("parameter", "value", "leading"), map(text, rate.best), strict=True))
    return {
        "bound": rate.bound.name,
        "schedule": rate.schedule_text,
        "where": [text(condition) for condition in rate.where],
        "applies": rate.applies,
        "why_not": plain(sentence(rate.why_not)) or None,
        "order": rate.order_text,
        "leading": rate.leading_text,
        "upper_only": rate.upper_only,
        "lemmas": list(rate.lemmas),
        "assumes": [text(condition) for condition in rate.assumes],
        "conditions_hold": rate.conditions_hold,
        "square_summable": rate.square_summable,
        "best": best,
        "message": plain(sentence(rate.message)) or None,
    }


def by_schedule(rates: Sequence[Rate]) -> list[list[Rate]]:
    groups: dict[Sentence, list[Rate]] = {}
    for rate in rates:
        groups.setdefault(schedule_of(rate), []).append(rate)
    return list(groups.values())


def rate_table(rates: Sequence[Rate], mention: Callable[[Step], Sentence]) -> Table:
    rows: list[Row] = []
    for group in by_schedule(rates):
        rows.append(Row((schedule_of(group[0]),), title=True))
        remarks = [listed(map(finished, filter(None, _remarks(rate))), " ", " ") for rate in group]
        shared = remarks[0] if group[1:] and len(set(remarks)) == 1 else ()
        if opening := listed(filter(None, [*_conditions(group), shared]), " ", " "):
            rows.append(Row((opening,)))
        for rate, remark in zip(group, remarks, strict=True):
            rows.append(Row((mention(rate.bound), *_answer(rate)), verdict=rate.verdict))
            if remark and not shared:
                rows.append(Row((remark,)))
    return Table(_HEADER, tuple(rows))


def describe_rates(rates: Sequence[Rate], mention: Callable[[Step], Sentence]) -> Rates:
    assumed = listed(dict.fromkeys((layout(condition),) for rate in rates for condition in rate.assumes))
    caption: Sentence = ("Each rate is that of the bound; what it bounds may fall faster.",)
    if any(rate.order is not None for rate in rates):
        caption += (" Constants are taken not to depend on the horizon",)
        caption += (", and the leading terms assume ", *assumed, ".") if assumed else (".",)
    return Rates(rate_table(rates, mention), caption)


def _answer(rate: Rate) -> tuple[Sentence, Sentence]:
    if rate.applies is False:
        return ("does not apply",), ()
    if rate.order is None:
        return ("not derived",), ()
    order = layout_order(rate.order) if rate.upper_only else layout(rate.order)
    return (order,), ("not derived",) if rate.leading is None else (layout(rate.leading),)


def _conditions(group: Sequence[Rate]) -> Iterator[Sentence]:
    hold = next((rate.conditions_hold for rate in group if rate.conditions_hold is not None), None)
    summable = next((rate.square_summable for rate in group if rate.square_summable is not None), None)
    if group[0].sequence.parts and (hold is not None or summable is not None):
        diverges, dominates, squares = layout_series(group[0].sequence)
        if hold is False:
            yield ("At least one of ", diverges, " and ", dominates, " fails.")
        else:
            yield (diverges, " and ", dominates, " hold." if hold else " are undecided.")
        yield (squares, {True: " is bounded.", False: " is unbounded.", None: " may be unbounded."}[summable])


def _remarks(rate: Rate) -> Iterator[Sentence]:
    yield sentence(rate.why_not)
    if rate.message != rate.why_not:
        yield sentence(rate.message)
    if rate.upper_only:
        yield ("this order is an upper bound, and may not be tight",)
    if rate.lemmas:
        yield ("by ", *listed(((lemma,) for lemma in rate.lemmas), "; ", "; "))
    if rate.best is not None:
        parameter, value, leading = rate.best
        yield sentence(("the best ", parameter, " is ", value, ", which gives ", leading))
