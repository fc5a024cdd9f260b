"""Terms and sorts are built exactly as the rules expect: one object for one meaning, and no capture."""

import gc
import weakref
from fractions import Fraction
from types import SimpleNamespace

import pytest

from symlb.errors import InputError, KernelError, SortError
from symlb.kernel import terms
from symlb.kernel.axioms import AXIOMS
from symlb.kernel.primitives import Eq, lambdas, universal
from symlb.kernel.sorts import ALPHA, BETA, BOOL, REAL, Sort, arrow, list_of, pair_of
from symlb.kernel.terms import (
    abstract,
    as_term,
    call,
    constant,
    instance_of,
    number,
    substitute,
    substitute_sorts,
    subterms,
    variable,
)
from symlb.kernel.theorems import Theorem, assume, discharge, generalize, modus_ponens

x, y, z = map(variable, "xyz")
p, q = variable("p", BOOL), variable("q", BOOL)
f, g = variable("f", arrow(REAL, REAL)), variable("g", arrow(REAL, REAL, REAL))
holds = variable("holds", arrow(REAL, BOOL))
ONE = number(1)


@pytest.mark.parametrize(
    ("term", "name", "args"),
    [
        (x + 1, "+", (x, ONE)), (1 + x, "+", (ONE, x)), (x - 1, "-", (x, ONE)), (1 - x, "-", (ONE, x)),
        (x * 1, "*", (x, ONE)), (1 * x, "*", (ONE, x)), (x / 1, "/", (x, ONE)), (1 / x, "/", (ONE, x)),
        (x**1, "**", (x, ONE)), (1**x, "**", (ONE, x)), (-x, "neg", (x,)), (abs(x), "abs", (x,)),
        (x <= y, "<=", (x, y)), (x < y, "<", (x, y)), (x >= y, ">=", (x, y)), (x > y, ">", (x, y)),
        (p & q, "and", (p, q)), (p | q, "or", (p, q)), (~p, "not", (p,)),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)  # fmt: skip
def test_an_operator_builds_what_it_says(term, name, args):
    assert (term.op, term.args) == (name, args)


@pytest.mark.parametrize("value", [1, Fraction(1, 2), 0.5])
def test_pythons_equality_with_a_number_is_refused(value):
    with pytest.raises(InputError, match="Eq"):
        _ = x == value


def test_pythons_equality_of_terms_is_identity():
    assert x == variable("x")
    assert x != y


@pytest.mark.parametrize(
    ("general", "target", "found"),
    [
        (REAL, REAL, {}),
        (REAL, BOOL, None),
        (ALPHA, list_of(REAL), {ALPHA: list_of(REAL)}),
        (list_of(ALPHA), list_of(BOOL), {ALPHA: BOOL}),
        (list_of(list_of(ALPHA)), list_of(BOOL), None),
        (arrow(ALPHA, BETA), pair_of(REAL, REAL), None),
        (arrow(ALPHA, BETA), arrow(REAL, BOOL), {ALPHA: REAL, BETA: BOOL}),
        (arrow(ALPHA, ALPHA), arrow(REAL, BOOL), None),
        (arrow(REAL, ALPHA), arrow(BOOL, BOOL), None),
    ],
    ids=str,
)
def test_a_sort_matches_only_its_instances(general, target, found):
    sorts = {}
    assert (sorts if general.match(target, sorts) else None) == found


def test_sorts_print_and_are_made_of_sorts():
    assert repr(arrow(list_of(ALPHA), pair_of(REAL, BOOL))) == "(List[α] -> Pair[Real, Bool])"
    for name, args in [("Pair", [REAL]), ("Function", [REAL]), ("Letter", [REAL]), ("Bool", [REAL])]:
        with pytest.raises(SortError):
            Sort(name, *args)


@pytest.mark.parametrize("subject", [x, REAL, assume(p)], ids=["term", "sort", "theorem"])
def test_each_way_to_change_or_copy_is_refused_aloud(subject):
    with pytest.raises(AttributeError, match="cannot be changed"):
        subject.key = 0
    with pytest.raises(AttributeError, match="cannot be changed"):
        del subject.key
    with pytest.raises(TypeError, match="cannot be copied"):
        subject.__reduce_ex__(4)


def test_the_constructors_say_why_they_refuse():
    with pytest.raises(KernelError, match="rules make theorems"):
        Theorem()
    with pytest.raises(KernelError, match="terms are built by"):
        terms.Var()
    with pytest.raises(KernelError, match="not a variable"):
        generalize(x + 1, assume(p))
    with pytest.raises(InputError, match="two conditions"):
        bool(p)


def test_a_name_that_only_looks_like_text_is_refused():
    with pytest.raises(SortError):
        variable(b"x")


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: call("neg", x, x), "takes 1 arguments, not 2"),
        (lambda: x + p, r"argument 2 of \+ should be a Real, not a Bool$"),
        (lambda: p & x, "put brackets"),
        (lambda: x < p, "should be a Real"),
        (lambda: holds(p), "it takes a Real there"),
        (lambda: x(y), "takes no argument"),
        (lambda: variable("both", pair_of(REAL, REAL))(x), "takes no argument"),
        (lambda: substitute(x, {y: p}), "of its sort"),
        (lambda: substitute(x, {x: p}), "of its sort"),
    ],
)
def test_a_sort_error_names_its_cause(build, message):
    with pytest.raises(SortError, match=message):
        build()


def test_a_value_of_another_library_goes_through_its_reader(monkeypatch):
    monkeypatch.setattr(terms, "foreign_readers", [lambda _: None, lambda value: x if value == "x" else None])
    assert as_term("x") is x
    with pytest.raises(InputError, match="expected a formula"):
        as_term("y")
    with pytest.raises(InputError, match="Python decided"):
        as_term(True)


def test_a_term_prints_with_the_latest_printer_or_without_one(monkeypatch):
    monkeypatch.setattr(terms, "printers", [])
    assert [repr(x), repr(x + y)] == ["<Var: Real>", "<+: Real>"]
    monkeypatch.setattr(terms, "printers", [lambda _: "first", lambda _: "second", lambda _: "third"])
    assert repr(x) == "third"


def test_a_term_knows_its_free_and_its_loose_variables():
    function = lambdas([x, y], g(y, x) + z)
    assert (function.free, x.free, ONE.free) == ({g, z}, {x}, set())
    assert [term.loose for term in (function, function.body, function.body.body, abstract(x, y))] == [0, 1, 2, 0]


def test_eta_reduction_drops_only_an_unused_last_argument():
    apply_to = variable("apply_to", arrow(f.sort, REAL, REAL))
    assert lambdas([x, y], g(x, y)) is g
    assert lambdas([x, y], g(y, x)) is not g
    assert lambdas([x, y], g(f(x), y)) is abstract(x, g(f(x)))
    assert abstract(x, g(f(x), x))(z) is g(f(z), z)
    assert abstract(x, apply_to(abstract(y, y - x), x))(z) is apply_to(abstract(y, y - z), z)
    assert abstract(x, apply_to(abstract(y, y + y), x)) is apply_to(abstract(y, y + y))
    unknown, meaning = variable("unknown", g.sort), lambdas([y, x], apply_to(abstract(z, z - x), y))
    assert substitute(lambdas([x, y], unknown(y, x)), {unknown: meaning}) is abstract(x, apply_to(abstract(z, z - x)))


def test_a_reduction_under_binders_renumbers_the_variables_bound_outside():
    use, unknown = variable("use", arrow(f.sort, REAL)), variable("unknown", g.sort)
    beta = substitute(lambdas([z, x], use(abstract(y, y - x * z))), {use: abstract(f, f(1))})
    assert beta is lambdas([z, x], 1 - x * z)
    eta = substitute(lambdas([z, x, y], unknown(y, x - z)), {unknown: lambdas([y, x], g(x, y))})
    assert eta is lambdas([z, x], g(x - z))
    carried_inside = substitute(abstract(x, f(x) + x), {f: abstract(z, use(abstract(y, y - z)))})
    assert carried_inside is abstract(x, use(abstract(y, y - x)) + x)


def test_a_shared_part_is_rebuilt_once():
    def doubled(term):
        for _ in range(60):
            term += term
        return term

    large = doubled(x)
    assert [abstract(x, large)(y).key, substitute_sorts(large, {}).key] == [doubled(y).key, large.key]


def test_a_function_takes_its_arguments_one_by_one_or_together():
    function = lambdas([x, y, z], x - y * z)
    assert function(1)(2)(3) is function(1, 2, 3) is number(1) - number(2) * 3
    assert function(y, x) is abstract(z, y - x * z)
    assert abstract(f, f)(abstract(x, x + x), y) is y + y
    with pytest.raises(SortError):
        function(x, p)
    with pytest.raises(SortError):
        abstract(x, y)(p)


def test_any_subterm_can_be_the_hole():
    assert abstract(x + 1, f(x + 1) * x)(y) is f(y) * x
    assert abstract(ONE, f(1) + x)(y) is f(y) + x


def test_quantifiers_open_in_order_whatever_their_form():
    related = variable("related", arrow(REAL, REAL, BOOL))
    assert instance_of(universal([x, y], x < y), [y, x]) is (y < x)
    assert instance_of(universal([x, y], related(x, y)), [ONE, z]) is related(1, z)
    assert instance_of(universal([x], holds(x)), [ONE]) is holds(1)
    assert instance_of(universal([p], p), [universal([x], x > 0), ONE]) is (ONE > 0)
    for formula in p, universal([x], x > 0), call("exists", abstract(x, universal([y], x < y))):
        with pytest.raises(KernelError, match="no variable left"):
            instance_of(formula, [ONE, ONE])
    with pytest.raises(SortError):
        instance_of(universal([x], p), [q])
    with pytest.raises(KernelError, match="whole term"):
        instance_of(SimpleNamespace(loose=0), [])


def test_sorts_are_replaced_in_every_kind_of_term():
    a, b = variable("x", ALPHA), variable("y", ALPHA)
    general = universal([a], Eq(a, b) & (ONE > 0))
    assert substitute_sorts(general, {ALPHA: REAL}) is universal([x], Eq(x, y) & (ONE > 0))
    assert substitute_sorts(call("nil"), {ALPHA: BOOL}) is constant("nil", list_of(BOOL))


def test_subterms_come_once_each_in_reading_order():
    function = abstract(x, g(y, x) + y)
    inner = function.body.args[0]
    assert list(subterms(function, z)) == [function, function.body, call("+"), inner, g, y, inner.args[1], z]


def test_numbers_that_python_hashes_alike_sort_apart():
    assert len({number(value).key for value in (-2, -1, 0, 1, 2)}) == 5


def test_forgetting_dead_terms_keeps_the_living_ones(monkeypatch):
    living, dead = f(x) + 12345, weakref.ref(f(x) + 54321)
    gc.collect()
    assert dead() is None
    before = len(terms._terms)
    monkeypatch.setattr(terms, "_sweep_at", 0)
    new = number(Fraction(12345, 6789012))
    assert len(terms._terms) < before
    assert terms._sweep_at > len(terms._terms)
    assert living is f(x) + 12345
    assert new is number(Fraction(12345, 6789012))


def test_the_grounds_of_a_shared_step_are_visited_once():
    theorem = AXIOMS["natural_zero"]
    for _ in range(60):
        theorem = modus_ponens(discharge(theorem.conclusion, theorem), theorem)
    assert len(theorem.grounds()) == 1


def test_a_binder_holds_its_variable_to_one_sort():
    number, truth = terms.bound(0, REAL), terms.bound(1, BOOL)
    inner = terms.binder(REAL, truth & (number > 0))
    x, p = variable("x"), variable("p", BOOL)
    assert terms.binder(BOOL, inner) is abstract(p, abstract(x, p & (x > 0)))
    for domain, body in [(REAL, inner), (BOOL, number), (BOOL, terms.bound(0, BOOL) & (number > 0))]:
        with pytest.raises(SortError):
            terms.binder(domain, body)
    with pytest.raises(SortError):
        terms.bound(-1, REAL)
