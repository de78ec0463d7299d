"""Runs the optimiser through a plan of steps. What is in each step is the caller's choice."""

import copy
import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

import torch

from adapter import Adapter
from calibration import Calibration
from folders import recover_folder, replace_folder
from hardware import release
from loading import Loaded
from losses import Reference, answer_tokens, rows_of
from matmul import has_onednn
from packing import Span
from processes import Processes
from products import follow_weights
from protocol import InputProblem, Json, is_out_of_memory, report
from recomputing import recomputing
from scoring import row_length, takes_trees
from spans import to_span

# A step's examples seldom come again soon, and much momentum would go on pushing a fact that has been learned.
BETAS = {"adapter": (0.5, 0.99), "full": (0.9, 0.99)}
# Training has done its work when the answers that are set aside are this likely, or have not gained for some checks.
LIKELY_ENOUGH = 0.7
PATIENCE = 4
LEAST_GAIN = 0.01
# The learning rate then falls to nothing over this share of the steps so far.
WIND_DOWN = 0.5


class WholeModel:
    """Tunes every weight of a copy. It is kept in float32, since small updates vanish in bfloat16."""

    def __init__(self, model: Loaded) -> None:
        self.model, self.network = model, copy.deepcopy(model.network).float().requires_grad_()
        self.parameters = list(self.network.parameters())
        # A prepacked layer would go on with the weights that it first saw.
        for module in self.network.modules():
            if type(module) is torch.nn.Linear and has_onednn(module.weight.device):
                module.forward = partial(follow_weights, module)

    def calibrate(self, read: Callable[[], None]) -> None:
        read()

    def calibrate_outputs(self, differentiate: Callable[[], None]) -> None:
        """Only an adapter is whitened."""

    def attached(self) -> AbstractContextManager[None]:
        return nullcontext()

    def stepping(self) -> AbstractContextManager[None]:
        return nullcontext()

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.model.tokenizer.save_pretrained(folder)


class Training:
    """Every process holds the same parameters throughout. The first one writes the files."""

    def __init__(self, model: Loaded, plan: Json, processes: Processes) -> None:
        self.plan, self.processes = plan, processes
        self.examples = [_fitting(model, texts) for texts in plan["examples"]]
        self.anchors = [_fitting(model, texts) for texts in plan["anchors"]]
        if not any(self.examples):
            raise InputProblem(f"No training example has an answer and fits the context of hf:{model.name}.")
        longest = max(len(span.tokens) for spans in self.examples + self.anchors for span in spans)
        self.row_length = max(1, int(row_length(model) * plan["rowShare"])) if takes_trees(model, longest) else None
        self.calibration_length = self.row_length
        self.tuned = (
            WholeModel(model) if plan["full"] else Adapter(model, plan["rank"], plan["layers"], plan["seed"], processes)
        )
        betas, is_on_cpu = BETAS["full" if plan["full"] else "adapter"], all(p.is_cpu for p in self.tuned.parameters)
        self.optimiser = torch.optim.Adam(self.tuned.parameters, betas=betas, fused=is_on_cpu or None)
        self.references: dict[int, Reference] = {}
        self.aside = [span for text in plan["aside"] for span in _fitting(model, [text])]
        self.curve: list[Json] = []
        # For each check so far: the steps before it, and the mean probability of what is set aside.
        self.checks: list[tuple[int, float]] = []

    def run(self) -> str:
        """Leaves the last checkpoint to the caller, who may yet be killed before it hears of the end."""
        checkpoint = Path(self.plan["checkpoint"])
        recover_folder(checkpoint)
        self._restore(checkpoint / "state.pt")
        with recomputing(self.tuned.network) if self.plan["gradientCheckpointing"] else nullcontext():
            self._calibrate()
            with self.tuned.attached():
                if not self._take_steps(checkpoint):
                    return "not-finite"
        if self.processes.rank == 0:
            replace_folder(Path(self.plan["folder"]), self.tuned.save)
        return "done"

    def _calibrate(self) -> None:
        anchors = [span for spans in self.anchors for span in spans]
        calibration = Calibration(self.tuned.network, anchors, self.calibration_length, self.processes)
        if anchors:
            self.tuned.calibrate(calibration.read_anchors)
        elif not self.plan["full"]:
            self.tuned.calibrate(lambda: calibration.read_examples(map(self._taught_in, self.plan["steps"])))
        self.tuned.calibrate_outputs(lambda: calibration.differentiate_anchors(self.plan["seed"]))
        self.references = calibration.references

    def _take_steps(self, checkpoint: Path) -> bool:
        steps, saved = self._steps(), time.monotonic()
        if self.curve:
            report(curve=self.curve, done=len(self.curve), steps=len(steps))
        while len(self.curve) < len(steps):
            step = steps[len(self.curve)]
            if not self._take(step):
                return False
            if step.get("checks") and self.aside:
                self.checks.append((len(self.curve), self._likelihood_aside()))
                steps = self._steps()
            report(curve=self.curve[-1:], done=len(self.curve), steps=len(steps))
            is_due = time.monotonic() - saved >= self.plan["checkpointSeconds"] and len(self.curve) < len(steps)
            if is_due and self.processes.rank == 0:
                replace_folder(checkpoint, self._save_checkpoint)
                saved = time.monotonic()
        return True

    def _steps(self) -> list[Json]:
        """The plan's steps, cut short if the last check found that enough has been learned."""
        steps: list[Json] = self.plan["steps"]
        if not _is_enough([likelihood for _, likelihood in self.checks]):
            return steps
        taken, stage = self.checks[-1][0], sum("mayStop" in step for step in steps)
        rest = steps[taken : min(stage, taken + math.ceil(WIND_DOWN * taken))]
        peak = steps[taken - 1]["learningRate"]
        falling = [
            step | {"learningRate": peak * (1 - index / len(rest)), "checks": False} for index, step in enumerate(rest)
        ]
        return steps[:taken] + falling + steps[stage:]

    @torch.no_grad()
    def _likelihood_aside(self) -> float:
        rows = rows_of([self.aside[at] for at in self.processes.share(self.aside)], self.row_length)
        with self.tuned.stepping():
            surprises = [loss.item() for row in rows for loss in row.losses(self.tuned.network, {}).values()]
        return self.processes.totals([sum(math.exp(-value) for value in surprises)])[0] / len(self.aside)

    def _taught_in(self, step: Json) -> list[Span]:
        return [span for index in step["examples"] for span in self.examples[index]]

    def _take(self, step: Json) -> bool:
        """The rows' gradients add up, so neither their length nor who reads them changes what is learned."""
        started = time.monotonic()
        taught, held = self._taught_in(step), [span for index in step["anchors"] for span in self.anchors[index]]
        spans = taught + held
        own = [spans[at] for at in self.processes.share(spans)]
        references = {at: self.references[id(span)] for at, span in enumerate(own) if id(span) in self.references}
        loss, drift, tokens = 0.0, 0.0, 0.0
        self.optimiser.zero_grad()
        with self.tuned.stepping():
            for row in rows_of(own, self.row_length):
                losses = row.losses(self.tuned.network, references)
                zero = torch.zeros((), device=self.tuned.network.device)
                row_loss = sum((losses[at] for at in losses if at not in references), zero)
                row_drift = sum((losses[at] for at in losses if at in references), zero)
                (row_loss / max(1, len(taught)) + self.plan["klWeight"] * row_drift / max(1, len(held))).backward()
                loss, drift, tokens = loss + row_loss.item(), drift + row_drift.item(), tokens + row.length
        self.processes.add_gradients(self.tuned.parameters)
        loss, drift, tokens = self.processes.totals([loss, drift, tokens])
        gradient = torch.nn.utils.clip_grad_norm_(self.tuned.parameters, 1.0).item()
        if not math.isfinite(loss + drift + gradient):
            return False
        self.optimiser.param_groups[0]["lr"] = step["learningRate"]
        self.optimiser.step()
        point = {"loss": loss / max(1, answer_tokens(taught)), "drift": drift / max(1, answer_tokens(held))}
        self.curve.append(point | {"tokens": int(tokens), "seconds": time.monotonic() - started})
        return True

    def _save_checkpoint(self, folder: Path) -> None:
        self.tuned.save(folder)
        state = {"parameters": self.tuned.parameters, "optimiser": self.optimiser.state_dict(), "curve": self.curve}
        state |= {"key": self.plan["key"], "checks": self.checks, "calibrationLength": self.calibration_length}
        torch.save(state, folder / "state.pt")

    @torch.no_grad()
    def _restore(self, path: Path) -> None:
        state = torch.load(path, map_location="cpu", weights_only=True) if path.exists() else {}
        if state.get("key") != self.plan["key"]:
            return
        for parameter, saved in zip(self.tuned.parameters, state["parameters"], strict=True):
            parameter.copy_(saved)
        self.optimiser.load_state_dict(state["optimiser"])
        self.curve, self.checks = state["curve"], state["checks"]
        # The parameters are in whitened coordinates, which come out the same again only from the same rows.
        if self.row_length and not self.plan["isLastTry"]:
            self.calibration_length = state.get("calibrationLength") or self.row_length


def train(model: Loaded, plan: Json, joining: Json | None = None) -> Json:
    if model.dtype == "int8":
        raise InputProblem("A model cannot be trained in int8. Add --dtype auto.")
    # An attempt that ran out of memory may have left a copy of the model behind.
    release()
    try:
        training = Training(model, plan, Processes(model.device, joining))
        return {"ending": training.run(), "skipped": training.examples.count([])}
    except (MemoryError, RuntimeError) as error:
        if not is_out_of_memory(error):
            raise
        return {"ending": "out-of-memory", "skipped": 0}


def export(model: Loaded, folder: str) -> None:
    """Writes the model whole. An adapter was merged into its base when it was loaded."""

    def save(to: Path) -> None:
        model.network.save_pretrained(to)
        model.tokenizer.save_pretrained(to)

    replace_folder(Path(folder), save)


def _fitting(model: Loaded, texts: list[Json]) -> list[Span]:
    spans = [to_span(model, text) for text in texts]
    return [span for span in spans if span.start < len(span.tokens) <= model.context_length]


def _is_enough(likelihoods: list[float]) -> bool:
    earlier, latest = likelihoods[:-PATIENCE], likelihoods[-PATIENCE:]
    return bool(latest and latest[-1] >= LIKELY_ENOUGH) or bool(earlier and max(latest) < max(earlier) + LEAST_GAIN)
