from tests.newsroom.desks import newsroom

__all__ = ["newsroom"]
