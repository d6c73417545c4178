"""The model's joint probability, written from its generative story and sharing no sampler code."""

from collections import Counter, defaultdict
from math import lgamma, log

import numpy as np

from desk.topics.structure.cues import CUES


def _drawn(pairs, outcomes, prior):
    """Log probability of (urn, outcome) draws, each urn's Dirichlet integrated out."""
    urns = defaultdict(Counter)
    for urn, outcome in pairs:
        urns[urn][outcome] += 1
    return sum(
        lgamma(outcomes * prior)
        - lgamma(outcomes * prior + counts.total())
        + sum(lgamma(prior + n) - lgamma(prior) for n in counts.values())
        for counts in urns.values()
    )


def log_joint(text, settings, switches, topics, types, kinds):
    paragraph = np.repeat(np.arange(len(types)), np.diff(text.paragraph_starts)).tolist()
    document = np.repeat(np.arange(len(kinds)), np.diff(text.document_starts)).tolist()
    tokens = list(zip(paragraph, switches, topics, strict=True))
    total = _drawn(zip(topics, text.words, strict=True), len(text.vocabulary), settings.word_prior)
    total += _drawn(
        [(types[p], z) for p, s, z in tokens if s], settings.topics, settings.type_topic_prior
    )
    total += _drawn(
        [(document[p], z) for p, s, z in tokens if not s], settings.topics, settings.document_prior
    )
    if settings.learn_gamma:
        total += _drawn([(0, s) for s in switches], 2, 1)
    else:
        total += sum(log(settings.gamma if s else 1 - settings.gamma) for s in switches)
    steps = []
    for p, t in enumerate(types):
        follows = settings.transitions and p and document[p - 1] == document[p]
        steps.append(((kinds[document[p]], types[p - 1] if follows else None), t))
    total += _drawn(steps, settings.types, settings.type_prior)
    total += _drawn([(0, kind) for kind in kinds], settings.kinds, 1)
    for cue, values in zip(CUES, text.cues.T, strict=True):
        if settings.position if cue.name == "position" else settings.cues:
            total += cue.weight * _drawn(zip(types, values, strict=True), len(cue.values), 0.5)
    return total
