"""Writing a layout out as templates. It is done once, when every choice has been made."""

import re

from desk.drafting.acts import PLACEHOLDER
from desk.style.learn.layout import Block, BlockOrder, Include, KeptBlock, LearnedBlock
from desk.style.learn.patterns import Pattern


def templates_of(layout: BlockOrder, start: BlockOrder) -> dict[str, str]:
    """Only those that differ from `start`."""
    changed = {name: blocks for name, blocks in layout.items() if blocks != start[name]}
    return {name: _tidy("".join(map(_source, blocks))) for name, blocks in changed.items()}


def _source(block: Block | None) -> str:
    match block:
        case KeptBlock(source):
            return source
        case Include(name):
            return f'{{% include "{name}" %}}'
        case LearnedBlock(pattern, otherwise, is_printed_elsewhere):
            words, test = PLACEHOLDER.sub(r"{{ \1 }}", pattern.punctuated), _test(pattern)
            if is_printed_elsewhere:
                return f"\n{{% if not ({test}) %}}{_source(otherwise)}{{% endif %}}\n"
            if otherwise:
                words = f"\n{words}\n{{% else %}}\n{_source(otherwise)}\n"
            return f"\n{{% if {test} %}}{words}{{% endif %}}\n" if test else f"\n{words}\n"
    return ""


def _test(pattern: Pattern) -> str:
    tests = [*pattern.needs, *(f"not {each}" for each in pattern.unless)]
    if pattern.skipped_places:
        listed = ", ".join(f'"{kind}"' for kind in sorted(pattern.skipped_places))
        tests.append(f"place_kind not in [{listed}]")
    return " and ".join(tests)


def _tidy(source: str) -> str:
    return re.sub(r"\s*\n\s*", "\n", source).replace("%}\n.", "%}.").strip() + "\n"
