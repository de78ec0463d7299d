"""The log-probabilities of continuations."""

import math
from collections.abc import Callable, Iterable

import torch

from attention import LARGEST_LEAK, Cache, shares_cache
from loading import Loaded
from packing import Span, Tree, by_length, pack, padded, tree_logits
from prompts import too_long
from protocol import Json
from readings import Reading
from spans import to_spans

# Attention within a row is quadratic, so on a CPU a row is only as long as it takes to keep the cores busy.
CPU_ROW_LENGTH = 256
GPU_ROW_LENGTH = 2048
PLAIN_BATCH_TOKENS = 1024
# With the common cache, a tree has up to this many tokens, and a pass is as long as this many rows.
CACHED_TREE_TOKENS = 4096
PASS_ROWS = 2

# For each pass: some nodes, and the logits at them.
Passes = Iterable[tuple[list[int], torch.Tensor]]


@torch.inference_mode()
def score(model: Loaded, requests: list[Json], packed: bool = True) -> list[Json]:
    groups = [to_spans(model, request) for request in requests]
    lengths = [max(len(span.tokens) for span in group) for group in groups]
    fitting = [group if length <= model.context_length else [] for group, length in zip(groups, lengths, strict=True)]
    spans = [span for group in fitting for span in group]
    longest = max((len(span.tokens) for span in spans), default=0)
    if packed and shares_cache(model):
        scores = iter(cached_scores(model, spans))
    else:
        scores = iter((packed_scores if packed and takes_trees(model, longest) else plain_scores)(model, spans))

    results = []
    for group, length in zip(fitting, lengths, strict=True):
        log_probs = [next(scores) for _ in group]
        read = sum(len(span.tokens) - span.start for span in group) + (group[0].start if group else 0)
        result: Json = {"logProbs": log_probs, "usage": {"inputTokens": read, "outputTokens": 0, "usd": 0}}
        if not group:
            result["error"] = too_long(length, model.context_length)
        elif not all(map(math.isfinite, log_probs)):
            result |= {"logProbs": [], "error": "The model's output is not finite. Try --dtype float32."}
        results.append(result)
    return results


def row_length(model: Loaded) -> int:
    return CPU_ROW_LENGTH if model.device.type == "cpu" else GPU_ROW_LENGTH


def cached_scores(model: Loaded, spans: list[Span]) -> list[float]:
    """Reads large trees in several passes. A token attends to little more than its ancestors, however long the row."""
    return _tree_scores(spans, CACHED_TREE_TOKENS, lambda tree, nodes: _read_in_passes(model, tree, nodes))


def packed_scores(model: Loaded, spans: list[Span]) -> list[float]:
    """Reads each tree in one pass, under a mask, with the model's own attention."""
    return _tree_scores(
        spans, row_length(model), lambda tree, nodes: [(nodes, tree_logits(model.network, tree, nodes))]
    )


def _tree_scores(spans: list[Span], size: int, read: Callable[[Tree, list[int]], Passes]) -> list[float]:
    scores = [0.0] * len(spans)
    for tree in pack(spans, size):
        # For each node: the spans in which it predicts a token, and that token.
        wanted: dict[int, list[tuple[int, int]]] = {}
        for index, path in tree.paths.items():
            span = spans[index]
            for node, token in zip(path[span.start - 1 :], span.tokens[span.start :], strict=True):
                wanted.setdefault(node, []).append((index, token))
        for nodes, logits in read(tree, sorted(wanted)) if wanted else []:
            picks = [(row, *pick) for row, node in enumerate(nodes) for pick in wanted.get(node, [])]
            log_probs = logits.float().log_softmax(-1)[[row for row, _, _ in picks], [token for _, _, token in picks]]
            for (_, index, _), log_prob in zip(picks, log_probs.tolist(), strict=True):
                scores[index] += log_prob
    return scores


def _read_in_passes(model: Loaded, tree: Tree, wanted: list[int]) -> Passes:
    """A node's number is its place in the cache. Each path adds the nodes that follow those of the path before it."""
    size, predicting = len(tree.tokens), set(wanted)
    cache, length = Cache(model, size), math.ceil(size / math.ceil(size / PASS_ROWS / row_length(model)))
    readings, nodes, read = list[Reading](), list[int](), 0
    for path in tree.paths.values():
        while path and read <= path[-1]:
            end = min(path[-1] + 1, (read // length + 1) * length)
            first = next((node for node in range(read, end) if node in predicting), end)
            readings.append(Reading(tree.tokens[read:end], path[: tree.positions[end - 1] + 1], end - first))
            nodes += range(first, end)
            read = end
            if read % length == 0 or read == size:
                yield nodes, cache.read(readings)
                readings, nodes = [], []


def plain_scores(model: Loaded, spans: list[Span]) -> list[float]:
    """One sequence a row, which every architecture can read."""
    scores = [0.0] * len(spans)
    for batch in by_length([len(span.tokens) for span in spans], PLAIN_BATCH_TOKENS):
        tokens, mask = padded([spans[index].tokens for index in batch], model.device, left=False)
        logits = model.network(input_ids=tokens, attention_mask=mask, use_cache=False).logits
        for row, index in enumerate(batch):
            start, end = spans[index].start, len(spans[index].tokens)
            log_probs = logits[row, start - 1 : end - 1].float().log_softmax(-1)
            scores[index] = log_probs.gather(1, tokens[row, start:end, None]).sum().item()
    return scores


def takes_trees(model: Loaded, longest: int) -> bool:
    """A tree's mask replaces the model's own, which is sound only if no window is shorter than the input."""
    config = model.network.config.get_text_config()
    windows = [getattr(config, name, None) for name in ("sliding_window", "attention_chunk_size")]
    # Some older models apply their window by place in the row, whatever the mask says.
    if getattr(config, "window_size", None) or any(window and window < longest for window in windows):
        return False
    if model.takes_trees is None:
        model.takes_trees = _keeps_branches_apart(model)
    return model.takes_trees


@torch.no_grad()
def _keeps_branches_apart(model: Loaded) -> bool:
    """Recurrent layers ignore the mask, and some attention ignores positions. Trying is surer than a list of names.

    Trees of one shape are rounded alike, so a leak shows between them however coarse the precision is.
    """
    texts = ["A b c d e f g h i j", "One two three four five", "One two six seven eight"]
    spans = [Span(tokens, 1) for tokens in model.prompter.continued("", texts)]
    root, a, b, c, d, e, f = spans[0].tokens[:7]

    def second_branch(first: list[int], positions: list[int]) -> torch.Tensor:
        tree = Tree([root, *first, e, f], [0, 1, 2, *positions], {0: [0, 1, 2], 1: [0, 3, 4]})
        return tree_logits(model.network, tree, [3, 4]).float()

    try:
        packed, usual = packed_scores(model, spans), second_branch([a, b], [1, 2])
        leak = (usual - second_branch([c, d], [1, 2])).abs().max() / usual.abs().max()
        reads_positions = not torch.equal(usual, second_branch([a, b], [3, 4]))
    except Exception:
        return False
    tolerance = 1e-4 if model.dtype == "float32" else 3e-2
    agrees = all(math.isclose(x, y, rel_tol=tolerance) for x, y in zip(packed, plain_scores(model, spans), strict=True))
    return agrees and reads_positions and bool(leak < LARGEST_LEAK)
