"""Turning a template's source into something safe to run, or saying what is wrong with it.

Jinja's sandbox limits neither time nor memory, so templates get a small part of the language:
text, slots, `if` and `include`. With no loops, arithmetic or variables, the work that a
template can do is bounded by its size.
"""

import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, nodes
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from desk.drafting.acts import CRIME
from desk.drafting.slots import ACT_CLUSTERS, FUNCTIONS, NEWS_SLOTS, SLOTS
from desk.english.marks import CONTROLS
from desk.errors import DeskError
from desk.resources import shipped_toml

MAX_CHARACTERS = 20_000
MAX_NODES = 3000
COUNTS = "counts/"  # templates under this tell of counts, and have slots of their own
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.CondExpr, nodes.Concat),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Compare, nodes.Operand, nodes.Tuple, nodes.List),
)
YES_OR_NO = {name for name, slot in SLOTS.items() if slot.__annotations__["return"] is bool}
_REFUSED = {
    nodes.For: "Loops are not allowed. A slot such as language already makes its own list.",
    nodes.Filter: "Filters (a bar, as in |title) are not allowed. Capitals are handled for you.",
    nodes.BinExpr: "Arithmetic is not allowed. To join words, use ~. Slot names use _, not -.",
    nodes.Getattr: "A slot has no parts, so nothing can follow it after a period.",
}

_ENVIRONMENT = SandboxedEnvironment(undefined=StrictUndefined, optimized=False)
_ENVIRONMENT.globals.clear()


class TemplateError(DeskError):
    def __init__(self, template: str, line: int, problem: str) -> None:
        super().__init__(f"Template “{template}”, line {line}: {problem}")
        self.template, self.line, self.problem = template, line, problem


@dataclass(frozen=True)
class Compiled:
    template: Template
    slots: tuple[str, ...]
    clusters: frozenset[str]  # the clusters of acts that it may use, and the codes it tests for
    parts: frozenset[str]  # the templates that it includes

    @cached_property
    def tells_news(self) -> bool:
        return not NEWS_SLOTS.isdisjoint(self.slots)

    def render(self, values: dict[str, object]) -> str:
        return self.template.render(values)


def count_slots() -> dict[str, str]:
    """Each slot of the templates for counts, with what it holds."""
    return shipped_toml("counts/slots.toml")


def compile_template(name: str, sources: Mapping[str, str]) -> Compiled:
    """Checks every branch, taken or not. Includes are written in place, which is also faster."""
    # Learning tries many styles that differ in one template, and compiling is the slow step.
    earlier = _remembered(sources.get(name, ""), name.startswith(COUNTS))
    for compiled, parts in list(earlier):
        if all(sources.get(part) == source for part, source in parts.items()):
            return compiled
    checker = _Checker(sources, count_slots() if name.startswith(COUNTS) else SLOTS)
    tree = nodes.Template(checker.body_of(name, line=1), lineno=1)
    if "/" not in name and not re.sub(r"(?s)\{#.*?#\}", "", sources[name]).strip():
        raise TemplateError(name, 1, "It is empty, so these reports would get no draft.")
    tree.set_environment(_ENVIRONMENT)
    try:
        template = _ENVIRONMENT.from_string(tree)
    except (RecursionError, SyntaxError, MemoryError) as error:
        raise TemplateError(name, 1, "It is nested too deeply.") from error
    template.globals = {}  # Jinja's own is a chain of empty ones, which each rendering would walk
    slots, clusters = tuple(checker.slots), frozenset(checker.clusters)
    compiled = Compiled(template, slots, clusters, frozenset(checker.parts))
    earlier.append((compiled, {part: sources[part] for part in checker.parts}))
    return compiled


@lru_cache(maxsize=1024)
def _remembered(source: str, of_counts: bool) -> deque[tuple[Compiled, dict[str, str]]]:
    """The latest compilations of one source, each with the parts that it included."""
    return deque(maxlen=16)


@lru_cache(maxsize=512)
def _parse(name: str, source: str) -> nodes.Template:
    if len(source) > MAX_CHARACTERS:
        raise TemplateError(
            name, 1, f"It is longer than the limit of {MAX_CHARACTERS:,} characters."
        )
    try:
        tree = _ENVIRONMENT.parse(CONTROLS.sub("", source))
    except TemplateSyntaxError as error:
        raise TemplateError(name, error.lineno, _plainly(error.message or "")) from error
    except (RecursionError, ValueError) as error:
        raise TemplateError(name, 1, "It is nested too deeply, or a number is too long.") from error
    return tree


def _plainly(message: str) -> str:
    if any(quote in message for quote in "“”‘’"):
        return 'There is a curly quotation mark inside braces. Type a straight one (") instead.'
    if "'endif'" in message and "end of template" in message:
        return "An {% if %} is never closed. Add {% endif %} where its words end."
    if "unknown tag" in message:
        tag = message.split("'")[1]
        return f"“{tag}” does not belong here. Check its spelling, and that each if has one endif."
    if "end of print statement" in message or "unexpected '}'" in message:
        return "A slot is one name between double braces, like {{ victim }}. Check this one."
    if "unexpected char" in message:
        return "A quotation mark is never closed, or a stray character is inside the braces."
    return f"Something inside the braces is incomplete or out of place ({message})."


class _Checker(NodeTransformer):
    """Copies a tree, refusing what is not allowed and noting what it uses."""

    def __init__(self, sources: Mapping[str, str], known: Mapping[str, object]) -> None:
        self._sources, self._known = sources, known
        self._open: list[str] = []
        self._size = 0
        self.slots: dict[str, None] = {}
        self.clusters: set[str] = set()
        self.parts: set[str] = set()

    def body_of(self, name: str, line: int) -> list[nodes.Node]:
        if name in self._open:
            raise self._error(line, f"“{name}” would include itself without end.")
        if name not in self._sources:
            raise self._error(line, f"There is no template “{name}”.{_hint(name, self._sources)}")
        self._open.append(name)
        try:
            body: list[nodes.Node] = self.visit(_parse(name, self._sources[name])).body
        except RecursionError as error:
            raise TemplateError(name, 1, "It is nested too deeply.") from error
        self._open.pop()
        return body

    def _error(self, line: int, problem: str) -> TemplateError:
        return TemplateError(self._open[-1] if self._open else "", line or 1, problem)

    def _copy(self, node: nodes.Node) -> nodes.Node:
        """The parsed tree is shared between templates, so it is never changed in place."""
        self._size += 1
        if self._size > MAX_NODES:
            raise self._error(node.lineno, "With what it includes, it is too large.")
        fields = [list(v) if isinstance(v, list) else v for _, v in node.iter_fields()]
        return type(node)(*fields, lineno=node.lineno)

    def generic_visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        if not isinstance(node, _ALLOWED):
            reasons = [text for kind, text in _REFUSED.items() if isinstance(node, kind)]
            general = "Templates can use only slots, {% if %} and {% include %}."
            raise self._error(node.lineno, reasons[0] if reasons else general)
        if isinstance(node, nodes.Output):
            for printed in node.nodes:
                self._check_printable(printed)
        if isinstance(node, nodes.Compare):
            self._check_comparison(node)
        return super().generic_visit(self._copy(node))

    def _check_printable(self, node: nodes.Node) -> None:
        """Refuses what would print as "True", "False" or a list."""
        if isinstance(node, nodes.CondExpr):
            children: list[nodes.Node] = [node.expr1, *filter(None, [node.expr2])]
        else:
            children = (
                list(node.iter_child_nodes()) if not isinstance(node, nodes.Call) else [node.node]
            )
        is_test = isinstance(node, nodes.Name) and node.name in (*YES_OR_NO, "place_kind")
        if is_test or isinstance(node, nodes.Not | nodes.Compare | nodes.List | nodes.Tuple):
            raise self._error(node.lineno, "This is a test, not words. Put it in an {% if %}.")
        for child in children:
            self._check_printable(child)

    def _check_comparison(self, node: nodes.Compare) -> None:
        operand = node.ops[0]
        listed = operand.op in ("in", "notin") and isinstance(
            operand.expr, nodes.List | nodes.Tuple
        )
        # Other slots carry hidden marks, so comparing one would silently never be true.
        if (
            getattr(node.expr, "name", "") != "place_kind"
            or len(node.ops) > 1
            or not (listed or operand.op in ("eq", "ne"))
        ):
            raise self._error(
                node.lineno,
                'Only place_kind can be compared, as in place_kind == "home". '
                'To test for a code, write has("1514").',
            )

    def visit_TemplateData(self, node: nodes.TemplateData) -> nodes.Node:
        if found := re.search(r"\{\s*(\w*)|\}", node.data):
            line = node.lineno + node.data.count("\n", 0, found.start())
            example = f"{{{{ {found[1] or 'victim'} }}}}"
            raise self._error(line, f"A slot in a template takes double braces, as in {example}.")
        return self._copy(node)

    def visit_Const(self, node: nodes.Const) -> nodes.Node:
        if not isinstance(node.value, str):
            raise self._error(node.lineno, 'Put words and codes in straight quotes, like "0903".')
        copy = self._copy(node)
        copy.value = CONTROLS.sub("", node.value)  # type: ignore[attr-defined]
        return copy

    def visit_Name(self, node: nodes.Name) -> nodes.Node:
        if node.name in FUNCTIONS:
            raise self._error(node.lineno, f'{node.name} needs brackets, as in {node.name}("…").')
        if node.name not in self._known:
            hint = _hint(node.name, self._known)
            raise self._error(node.lineno, f"There is no slot called “{node.name}”.{hint}")
        self.slots[node.name] = None
        return self._copy(node)

    def visit_Call(self, node: nodes.Call) -> nodes.Node:
        name = getattr(node.node, "name", "")
        words = [getattr(argument, "value", None) for argument in node.args]
        if self._known is not SLOTS:
            raise self._error(node.lineno, "No slot of a count takes brackets.")
        if name not in FUNCTIONS or node.kwargs or node.dyn_args or node.dyn_kwargs:
            raise self._error(node.lineno, "Only acts(…) and has(…) take brackets.")
        if not words or not all(isinstance(word, str) for word in words):
            example = 'acts("force")' if name == "acts" else 'has("0903")'
            raise self._error(node.lineno, f"Put each name in straight quotes, as in {example}.")
        for word in map(str, words):
            if name == "has" and not (len(word) == 4 and word.isdigit()):
                raise self._error(
                    node.lineno, f"“{word}” is not an MO code, which has four digits."
                )
            for cluster in word.split(" or "):
                if name == "acts" and cluster not in (CRIME, *ACT_CLUSTERS):
                    hint = _hint(cluster, dict.fromkeys((CRIME, *ACT_CLUSTERS)))
                    raise self._error(
                        node.lineno, f"No cluster of acts is called “{cluster}”.{hint}"
                    )
                self.clusters.add(cluster)
        self.slots[name] = None
        return self._copy(node)

    def visit_Include(self, node: nodes.Include) -> list[nodes.Node]:
        name = getattr(node.template, "value", None)
        if not isinstance(name, str):
            raise self._error(node.lineno, 'Name the part in quotes: {% include "parts/hate" %}.')
        self._copy(node)
        self.parts.add(name)
        return self.body_of(name, node.lineno)


def _hint(name: str, known: Mapping[str, object]) -> str:
    close = get_close_matches(name.lower(), list(known), n=1)
    return f" Did you mean “{close[0]}”?" if close else ""
