"""What the parser's teacher and student share: scoring arcs and labels, and their loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...network.batch import pad
from ...tagging._trees import N_DISTANCES, distance
from .trees import NO_TREE

_FAR = 32  # all distances from here on are of one class


class ArcNetwork(nn.Module):
    """tagging/_trees.pyx says what the scorer's rows hold. `labels` are those of the trees."""

    distances: Tensor

    def __init__(self, width: int, arc_width: int, label_width: int, labels: Sequence[str]) -> None:
        super().__init__()
        names = self.names = [label for label in labels if label != "ROOT"]  # which a tree decides
        self._numbers = np.array(
            [names.index(each) if each in names else NO_TREE for each in labels]
        )
        distances = torch.tensor(list(map(distance, range(-_FAR, _FAR + 1))))
        self.register_buffer("distances", distances, False)
        self._widths = [arc_width] * 2 + [N_DISTANCES] + [label_width] * 2
        self.scorer = nn.Linear(width, sum(self._widths))
        self.by_distance = nn.Embedding(N_DISTANCES, label_width)
        nn.init.normal_(self.by_distance.weight, std=0.1)
        self.labeller = nn.Linear(label_width, len(names))

    def loss(self, scores: Tensor, trees: Sequence[np.ndarray]) -> Tensor:
        """Each word chooses its head, and a root itself. `trees` has each sentence's rows."""
        targets = [np.stack([rows[:, 1], self._numbers[rows[:, 2]]], 1) - NO_TREE for rows in trees]
        heads, labels = (pad(targets, scores.device) + NO_TREE).unbind(2)
        mask = heads != NO_TREE
        dependent, head, far, own_share, head_share = scores.float().split(self._widths, 2)
        places = torch.arange(mask.shape[1], device=mask.device)
        classes = self.distances[(places - places[:, None]).clamp(-_FAR, _FAR) + _FAR]
        arcs = dependent @ head.mT + far.gather(2, classes.expand(len(mask), -1, -1))
        arcs = arcs.masked_fill(~mask[:, None], -1e4)
        chosen = heads.clamp(min=0)
        hidden = own_share + head_share.gather(1, chosen[..., None].expand_as(head_share))
        hidden = hidden + self.by_distance(classes[places, chosen])
        answers = (arcs, heads), (self.labeller(hidden.relu()), labels)
        total = sum(
            functional.cross_entropy(
                found.flatten(0, 1), wanted.flatten(), ignore_index=NO_TREE, reduction="sum"
            )
            for found, wanted in answers
        )
        return total / mask.sum()
