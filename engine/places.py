"""Gives each token that has been read a place for its keys and values. Texts that begin alike share those places."""

import heapq

from prompts import Tokens

ROOT = -1


class Places:
    """A tree of tokens, in which a node lives as long as some text runs through it."""

    def __init__(self) -> None:
        self._children: dict[tuple[int, int], int] = {}
        self._edges: list[tuple[int, int]] = []
        self._users: list[int] = []
        self._free: list[int] = []

    @property
    def used(self) -> int:
        return len(self._users) - len(self._free)

    def share(self, tokens: Tokens) -> list[int]:
        """The places of as many of the first tokens as another text has read."""
        path: list[int] = []
        for token in tokens:
            place = self._children.get((path[-1] if path else ROOT, token))
            if place is None:
                break
            self._users[place] += 1
            path.append(place)
        return path

    def extend(self, path: list[int], tokens: Tokens) -> None:
        """Adds new places to a path. The lowest free ones are taken, so that the cache stays as small as it can."""
        for token in tokens:
            edge = (path[-1] if path else ROOT, token)
            if not self._free:
                self._free.append(len(self._users))
                self._users.append(0)
                self._edges.append(edge)
            place = heapq.heappop(self._free)
            self._users[place], self._edges[place] = 1, edge
            self._children.setdefault(edge, place)
            path.append(place)

    def cut(self, path: list[int], length: int) -> None:
        """Gives up the places of a path from `length` on."""
        while len(path) > length:
            place = path.pop()
            self._users[place] -= 1
            if self._users[place] == 0:
                heapq.heappush(self._free, place)
                if self._children.get(self._edges[place]) == place:
                    del self._children[self._edges[place]]
