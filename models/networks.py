"""The two networks. Both take blue-green-red pictures whose values run from 0 to 255."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(channels, channels, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(channels)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x + self.norm(self.convolution(x)), inplace=True)


class Finder(nn.Module):
    """Maps of top-face heat, size and offset at stride 4, after CenterNet."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2), layer(16, 24, 2))
        self.middle = nn.Sequential(layer(24, 40, 2), Residual(40))
        self.coarse = nn.Sequential(layer(40, 64, 2), Residual(64), Residual(64), layer(64, 40, kernel=1))
        self.merged = Residual(40)
        self.head = nn.Conv2d(40, 16, 3, padding=1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.head.bias[:4] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        middle = self.middle(self.fine(pictures))  # the first batch norm scales them, at no cost once exported
        merged = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        # Four cells from each cell at stride 8 cost a quarter of a layer at stride 4.
        return functional.pixel_shuffle(self.head(merged), 2)


class Classifier(nn.Module):
    """The columns named in companion.vision.networks, and in training a map of the top face's pips."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 24, 2, 4), layer(24, 24), layer(24, 48, 2), Residual(48))
        self.coarse = nn.Sequential(layer(48, 80, 2), Residual(80), Residual(80))
        self.summary = nn.Sequential(layer(80, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 128), nn.ReLU())
        self.head = nn.Linear(128, 13)
        self.pip_head = nn.Conv2d(80, 16, 1)

    def forward(self, pictures: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        centred = pictures - pictures.mean((2, 3), keepdim=True) * 0.8 - pictures.mean((1, 2, 3), keepdim=True) * 0.2
        features = self.coarse(self.fine(centred / (centred.square().mean((1, 2, 3), keepdim=True) + 9).sqrt()))
        columns = self.head(self.summary(features))
        return (columns, functional.pixel_shuffle(self.pip_head(features), 4)[:, 0]) if self.training else columns
