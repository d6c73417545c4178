"""The models that the tab offers, in order."""

from desk.ui.topics.informal.plugin import INFORMAL
from desk.ui.topics.plugin import Model

MODELS: list[Model] = [INFORMAL]
