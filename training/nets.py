"""The nets and their losses, in operators that every supported `cv2.dnn` runs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.observations import SUITS
from training.examples import NO_SUIT, NOT_A_FACE
from training.scenes import KINDS
from vision.measure.sides import Odds, Witnesses
from vision.nets import OFFSET_SCALE


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())


class UNet(nn.Module):
    """Draws maps at half the picture's size."""

    inputs = ("picture",)

    def __init__(self, layers: int, maps: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(layers, 16, 2, 4), layer(16, 32, 2), layer(32, 32))
        self.middle = nn.Sequential(layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(
            layer(48, 80, 2), layer(80, 80), layer(80, 80), nn.ConvTranspose2d(80, 48, 2, 2)
        )
        self.middle_up = nn.Sequential(layer(48, 48), nn.ConvTranspose2d(48, 32, 2, 2))
        self.fine_up = nn.Sequential(layer(32, 24), nn.ConvTranspose2d(24, maps, 2, 2))

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        maps: Tensor = self.fine_up(fine + self.middle_up(middle + self.coarse(middle)))
        return maps


class Locator(UNet):
    """Marks cards' cores, and arms."""

    def __init__(self) -> None:
        super().__init__(layers=3, maps=2)

    @staticmethod
    def loss(maps: Tensor, truth: Tensor) -> Tensor:
        cores = functional.binary_cross_entropy_with_logits(maps[:, 0], truth[..., 0], truth[..., 2])
        return cores + 0.25 * functional.binary_cross_entropy_with_logits(maps[:, 1], truth[..., 1])


class Spotter(UNet):
    """Given how the table was dealt: the cores of backs and of faces, and what lies uppermost."""

    def __init__(self) -> None:
        super().__init__(layers=10, maps=6)

    @staticmethod
    def loss(maps: Tensor, truth: Tensor) -> Tensor:
        maps = maps.permute(0, 2, 3, 1)
        cores = functional.binary_cross_entropy_with_logits(maps[..., :2], truth[..., :2], truth[..., 2:3])
        return 2 * cores + functional.cross_entropy(
            maps[:, :, :, 2:].flatten(0, 2), truth[..., 3:].flatten(0, 2)
        )


class Framer(nn.Module):
    """From a rough outline: the true corners, whether it is a card, how much shows, and which kind."""

    inputs = ("crop",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 32), layer(32, 64, 2), layer(64, 64)),
            *(layer(64, 96, 2), nn.Flatten(), dense(96 * 16, 192), nn.Linear(192, 10 + len(KINDS))),
        )

    def forward(self, crop: Tensor) -> Tensor:
        answer: Tensor = self.body(crop)
        return answer

    @staticmethod
    def loss(answer: Tensor, truth: Tensor) -> Tensor:
        card = truth[:, 8]
        corners = functional.smooth_l1_loss(
            answer[:, :8], truth[:, :8] / OFFSET_SCALE, beta=0.05, reduction="none"
        )
        seen = functional.binary_cross_entropy_with_logits(answer[:, 9], truth[:, 9], reduction="none")
        kind = functional.cross_entropy(answer[:, 10:], truth[:, 10].long(), reduction="none")
        there = functional.binary_cross_entropy_with_logits(answer[:, 8], card)
        return there + (card * (5 * corners.mean(1) + 2 * seen + 0.3 * kind)).mean()


class Sides(nn.Module):
    """Nothing, back or face, from what the other nets and the colours say of an outline."""

    inputs = ("witnesses",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.Flatten(), dense(len(Witnesses._fields), 32), dense(32, 16), nn.Linear(16, len(Odds._fields))
        )

    def forward(self, witnesses: Tensor) -> Tensor:
        answer: Tensor = self.body(witnesses)
        return answer

    @staticmethod
    def loss(answer: Tensor, truth: Tensor) -> Tensor:
        return functional.cross_entropy(answer, truth)


class Reader(nn.Module):
    """Glyph and suit, from the whole face and from whichever index shows best."""

    inputs = ("face", "indices")

    def __init__(self) -> None:
        super().__init__()
        self.index = nn.Sequential(
            *(layer(3, 24, 2, 4), layer(24, 32), layer(32, 48, 2), layer(48, 48), layer(48, 80, 2)),
            *(layer(80, 128), nn.MaxPool2d((6, 8)), nn.Flatten()),
        )
        self.face = nn.Sequential(
            layer(3, 16, 2, 4),
            layer(16, 32, 2),
            layer(32, 32),
            layer(32, 48, 2),
            layer(48, 64),
            layer(64, 64, 2),
        )
        self.layout = nn.Sequential(nn.Flatten(), dense(64 * 24, 96))
        self.marks = nn.Sequential(nn.MaxPool2d((6, 4)), nn.Flatten())
        answers = NOT_A_FACE + 1 + len(SUITS)
        self.head = nn.Sequential(dense(128 + 96 + 64, 160), nn.Linear(160, answers))
        # The index answers alone as well, or the easier pips would keep it from ever learning letters.
        self.index_head = nn.Linear(128, answers)

    def forward(self, face: Tensor, indices: Tensor) -> Tensor:
        index, whole = self.index(indices), self.face(face)
        answer: Tensor = self.head(torch.cat([index, self.layout(whole), self.marks(whole)], 1))
        return torch.stack([answer, self.index_head(index)]) if self.training else answer

    @staticmethod
    def loss(answers: Tensor, truth: Tensor) -> Tensor:
        def of(answer: Tensor) -> Tensor:
            rank = functional.cross_entropy(answer[:, : -len(SUITS)], truth[:, 0], label_smoothing=0.002)
            return rank + functional.cross_entropy(
                answer[:, -len(SUITS) :], truth[:, 1], ignore_index=NO_SUIT
            )

        return of(answers[0]) + 0.5 * of(answers[1])


class Matcher(nn.Module):
    """The log odds that two faces, the same way up, are the same picture."""

    inputs = ("pair",)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(12, 24, 2, 2), layer(24, 32, 2), layer(32, 32), layer(32, 48, 2), layer(48, 64)
        )
        self.worst, self.overall = nn.MaxPool2d(8), nn.AvgPool2d(8)
        self.head = nn.Sequential(nn.Flatten(), dense(128, 48), nn.Linear(48, 1))

    def forward(self, pair: Tensor) -> Tensor:
        marks = self.body(pair)
        answer: Tensor = self.head(torch.cat([self.worst(marks), self.overall(marks)], 1))
        return answer

    @staticmethod
    def loss(answer: Tensor, truth: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(answer, truth)
