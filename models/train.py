"""Trains both networks together, so that the finder's false finds become the classifier's examples at once."""

import copy
import itertools
import json
import math
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.vision.crops import CROP
from companion.vision.networks import DOUBT, FACES, Networks, peaks
from models import CHECKPOINT, photos, targets
from models.import_weights import import_weights
from models.networks import Classifier, Finder
from models.render.labels import Scene
from models.render.rng import Rng

SCENES, MINED = 10, 12  # in a step: scenes, and the finder's false finds
ROUND = 250  # steps between checkpoints
FINE_TUNING_RATE = 0.1  # of the learning rate of a run from nothing
MEASURE_AT = (1000, 5000)  # the steps at which the classifier measures the real photos
Batch = tuple[list[Scene], np.ndarray, list[targets.Example]]


class Batches(torch.utils.data.IterableDataset):
    def __init__(self, seed: int, measured: photos.Measured) -> None:
        self.seed, self.measured = seed, measured

    def __iter__(self) -> Iterator[Batch]:
        rng = Rng(self.seed)
        stream = targets.scenes(rng, self.measured)
        while True:
            scenes = list(itertools.islice(stream, SCENES))
            crops = [example for scene in scenes for example in targets.classifier_examples(rng, scene)]
            crops = [targets.tightly_framed(rng, crop) if rng.chance(0.04) else crop for crop in crops]
            yield scenes, np.stack([targets.finder_maps(scene) for scene in scenes]), crops


def _planes(pictures: list[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2).float()


def finder_loss(maps: Tensor, wanted: Tensor) -> Tensor:
    heat, peak = maps[:, 0].sigmoid(), wanted[:, 0] == 1
    found = -functional.logsigmoid(maps[:, 0]) * (1 - heat) ** 2
    false = -functional.logsigmoid(-maps[:, 0]) * heat**2 * (1 - wanted[:, 0]) ** 4 * wanted[:, 5]
    errors = (maps[:, 1:] - wanted[:, 1:4]).abs() * wanted[:, 4:5]
    return (torch.where(peak, found, false).sum() + 2 * errors[:, 0].sum() + 0.4 * errors[:, 1:].sum()) / (4 * SCENES)


def classifier_loss(columns: Tensor, pip_map: Tensor, wanted: Tensor, pips: Tensor) -> Tensor:
    is_die, exact = wanted[:, 13], wanted[:, 14]
    faces = functional.cross_entropy(columns[:, FACES], wanted[:, FACES], reduction="none", label_smoothing=0.002)
    doubt = functional.binary_cross_entropy_with_logits(columns[:, DOUBT], wanted[:, DOUBT], reduction="none")
    geometry = functional.smooth_l1_loss(columns[:, 8:], wanted[:, 8:13], reduction="none", beta=0.04)
    pip = functional.binary_cross_entropy_with_logits(pip_map - 4, pips, reduction="none").mean((1, 2))
    placing = geometry[:, :3].sum(1) + 0.9 * geometry[:, 3:].sum(1)
    return (faces * (1 - 0.6 * wanted[:, DOUBT]) + 0.8 * doubt * is_die + (placing + 12 * pip) * exact).mean()


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal (Jordan et al., 2024). PyTorch's own takes no convolutions and needs bfloat16."""

    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.07)
                update = weight.grad.lerp(momentum, 0.93).reshape(len(weight), -1)
                update = update / (update.norm() + 1e-9)
                for _ in range(5):
                    gram = update @ update.T
                    update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
                weight.data.mul_(1 - group["lr"] * 0.03).sub_(update.view(weight.shape), alpha=group["lr"])


def export(both: nn.ModuleDict, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, free in (("finder", {2: "height", 3: "width"}), ("classifier", {0: "crops"})):
        network = copy.deepcopy(both[name]).eval().to(memory_format=torch.contiguous_format)
        example, names = (
            (torch.zeros(1, 3, CROP, CROP),),
            {"input_names": ["pictures"], "dynamic_axes": {"pictures": free}},
        )
        with warnings.catch_warnings(action="ignore"):  # the newer exporter needs another package
            torch.onnx.export(network, example, folder / f"{name}.part", opset_version=17, dynamo=False, **names)
        (folder / f"{name}.part").replace(folder / f"{name}.onnx")


class Trainer:
    def __init__(self, work: Path, bfloat16: bool = False) -> None:
        torch.manual_seed(0)
        self.bfloat16 = bfloat16
        self.checkpoint, self.step = work / CHECKPOINT, 0
        self.minutes, self.fine_tuning = 0.0, False
        self.both = nn.ModuleDict({"finder": Finder(), "classifier": Classifier()}).to(
            memory_format=torch.channels_last
        )
        self.average = copy.deepcopy(self.both)
        for module in self.average.modules():
            if isinstance(module, nn.BatchNorm2d):
                module.momentum = 0.06
        named = dict(self.both.named_parameters())
        inner = [name for name, weight in named.items() if weight.ndim > 1 and "head" not in name]
        rest = [weight for name, weight in named.items() if name not in inner]
        self.optimisers = [Muon([named[name] for name in inner], {"lr": 0}), torch.optim.AdamW(rest, weight_decay=0)]
        self.parts = [self.both, self.average, *self.optimisers]
        if self.checkpoint.exists():
            self.step, self.minutes, self.fine_tuning, states = torch.load(self.checkpoint)
            for part, state in zip(self.parts, states, strict=True):
                part.load_state_dict(state)
        self.rng = Rng(self.step)

    def start_from(self, weights: Path) -> None:
        batches = list(itertools.islice(Batches(0, {}), 6))
        scenes = [scene.picture for batch in batches for scene in batch[0]]
        crops = [example[0] for batch in batches for example in batch[2]]
        for name, pictures in (("finder", scenes), ("classifier", crops)):
            import_weights(self.both[name], weights / f"{name}.onnx", _planes(pictures))
        # The pip head is not exported. Starting at zero, it sends no random gradients into the trained layers.
        nn.init.zeros_(self.both["classifier"].pip_head.weight)
        self.average.load_state_dict(self.both.state_dict())
        self.fine_tuning = True

    def save(self) -> None:
        states = [part.state_dict() for part in self.parts]
        torch.save((self.step, self.minutes, self.fine_tuning, states), self.checkpoint.with_suffix(".part"))
        self.checkpoint.with_suffix(".part").replace(self.checkpoint)

    def learn(self, batch: Batch, progress: float) -> tuple[float, float, float]:
        """One step, at `progress` from 0 to 1. Gives the two losses and the share of clear crops read wrongly."""
        scenes, wanted_maps, crops = batch
        planes = _planes([scene.picture for scene in scenes])
        with torch.autocast("cpu", enabled=self.bfloat16):
            maps = self.both["finder"](planes).float()
        found = list(zip(scenes, np.ascontiguousarray(maps.detach().numpy()), strict=True))
        finds = [(scene, find) for scene, own in found for find in peaks(own, 0.04)[:12] if 9 < find.edge < 60]
        finds.sort(key=lambda pair: -pair[1].strength)
        crops = crops + list(itertools.islice(filter(None, itertools.starmap(targets.negative_example, finds)), MINED))
        crops += [example for scene, own in found for example in targets.missed_dice(self.rng, scene, own)]
        crops += crops[: -len(crops) % 8]  # few batch sizes, so that the prepared convolutions are reused
        pictures, answers, pips = zip(*crops, strict=True)
        wanted = torch.from_numpy(np.stack(answers))
        with torch.autocast("cpu", enabled=self.bfloat16):
            columns, pip_map = (part.float() for part in self.both["classifier"](_planes(list(pictures))))
        finding = finder_loss(maps, torch.from_numpy(wanted_maps))
        reading = classifier_loss(columns, pip_map, wanted, torch.from_numpy(np.stack(pips)))
        self.both.zero_grad()
        (finding + reading).backward()
        self.step += 1
        rate_scale = min(self.step / 60, 1, (1 - progress) / 0.75 + 0.01)
        rate_scale *= FINE_TUNING_RATE if self.fine_tuning else 1
        for optimiser, rate in zip(self.optimisers, (0.016, 0.003), strict=True):
            optimiser.param_groups[0]["lr"] = rate * rate_scale
            optimiser.step()
        with torch.no_grad():
            for slow, fast in zip(self.average.parameters(), self.both.parameters(), strict=True):
                slow.lerp_(fast, max(0.015, 8 / (8 + self.step)))
            # Averaged weights need batch statistics of their own, which are gathered before each export.
            if -self.step % ROUND < 25 or progress > 0.99:
                self.average["finder"](planes)
                self.average["classifier"](_planes(list(pictures)))
        wrong = (columns[:, FACES].argmax(1) != wanted[:, FACES].argmax(1))[wanted[:, DOUBT] == 0]
        return finding.item(), reading.item(), wrong.float().mean().item()


def train(
    work: Path,
    steps: int,
    set_ups: list[Path],
    threads: int,
    start: Path | None = None,
    minutes: float = math.inf,
    bfloat16: bool = False,
) -> None:
    """Trains from the weights in `start`, the checkpoint in `work` or nothing, and exports after each round.

    The learning rate falls to nothing at `steps` or at `minutes`, whichever comes first.
    """
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(0)
    work.mkdir(parents=True, exist_ok=True)
    trainer, measurements, batches = Trainer(work, bfloat16), work / "measured.json", None
    if start:
        trainer.start_from(start)
        export(trainer.average, work)
    measure_at = (0,) if trainer.fine_tuning else MEASURE_AT

    def progress() -> float:
        return max(trainer.step / steps, trainer.minutes / minutes) if steps else 1

    while progress() < 1:
        if set_ups and (trainer.step in measure_at or (trainer.step > measure_at[0] and not measurements.exists())):
            measurements.write_text(json.dumps(photos.measure(Networks(work), set_ups)), encoding="utf-8")
            batches = None
        if batches is None:
            measured = json.loads(measurements.read_text(encoding="utf-8")) if measurements.exists() else {}
            source = Batches(
                trainer.step + trainer.fine_tuning * 2 * 10**6,
                {s.name: measured[s.name] for s in set_ups if s.name in measured},
            )
            batches = iter(
                torch.utils.data.DataLoader(source, None, num_workers=1, collate_fn=tuple, prefetch_factor=8)
            )
        losses: list[tuple[float, float, float]] = []
        while progress() < 1 and not (losses and trainer.step % ROUND == 0):
            began = time.monotonic()
            losses.append(trainer.learn(next(batches), progress()))
            trainer.minutes += (time.monotonic() - began) / 60
        trainer.save()
        export(trainer.average, work)
        finding, reading, wrong = np.mean(losses, axis=0)
        figures = f"finder loss {finding:.3f}, classifier loss {reading:.3f}, crops wrong {wrong:.1%}"
        left = trainer.minutes * max(1 / progress() - 1, 0)
        print(f"step {trainer.step}/{steps}: {figures}, {left:.0f} min left", flush=True)
