"""The network of src/eval/model.rs in floating point. Its sizes come with the tensors that the engine sends.

Each tensor has one more axis than there, the first: a model for both players, or X's and O's.
"""

from functools import partial

import torch
from soap import as_matrices
from sparse import Incidence
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, relu

Arrays = dict[str, Tensor]

# A shared part is used by many cells at once, so it must move more slowly.
PART_WEIGHTS = (0.12, 0.12, 0.12, 0.12, 0.5)
LAYERS = ("hidden", "second", "attack", "defence")
PLAIN = (
    *(f"{layer}_{part}" for layer in LAYERS for part in ("weights", "bias")),
    *("window_bias", "pool_bias", "pool_weights", "layer_weights", "move_tables"),
    *("line_parts", "kind_bias", "move_gains", "doubt_weights", "doubt_bias"),
)
# How far a new network's weights are scattered.
SPREADS = {"hidden": 0.1, "second": 0.3, "layer": 0.2, "attack": 0.03, "defence": 0.03}


class SharedRows(nn.Module):
    """A row for each combination of shapes. Each is the sum of a part of its own and parts that it shares with similar
    rows, so that a rare combination starts from what its shapes are worth elsewhere."""

    def __init__(self, rows: Tensor, shapes: Tensor, quiet: int) -> None:
        super().__init__()
        # By combination, model, table, vector and lane.
        self.prior = rows.permute(3, 0, 2, 1, 4).contiguous()
        kinds = int(shapes.max()) + 1
        self.parts = torch.cat([shapes, kinds + shapes[:, 3:] * kinds + shapes[:, 2:3]], dim=1)
        # The quiet rows stay as they are.
        self.learns = (torch.arange(len(shapes), device=rows.device) >= quiet).float()[:, None]
        self.part_weights = self.learns * rows.new_tensor(PART_WEIGHTS)
        self.own = nn.Parameter(torch.zeros_like(self.prior).flatten(1))
        self.shared = nn.Parameter(rows.new_zeros(kinds + kinds**2, self.own.shape[1]))

    def forward(self) -> Tensor:
        shared = embedding_bag(self.parts, self.shared, mode="sum", per_sample_weights=self.part_weights)
        return (self.prior + torch.addcmul(shared, self.own, self.learns).view_as(self.prior)).flatten(3).flatten(0, 2)

    def export(self) -> Tensor:
        return self.forward().view_as(self.prior).permute(1, 3, 2, 0, 4)


class Network(nn.Module):
    def __init__(self, start: Arrays) -> None:
        super().__init__()
        shapes, quiet = start["shapes"].view(-1, 4), int(start["quiet"])
        self.cell_rows = SharedRows(start["cell_rows"], shapes, quiet)
        self.move_rows = SharedRows(start["move_rows"], shapes, quiet)
        self.plain = nn.ParameterDict({name: start[name].clone() for name in PLAIN})
        # Of all that is no pattern table, the gradient reaches only these in a network that was never scattered.
        for name in ("line_parts", "doubt_bias"):
            self.plain[name].requires_grad_(not start["tables_only"])
        # It is not learned, and a family's models have the same.
        self.floor = start["floor"][:1].expand_as(start["floor"])
        self.lines = Incidence.named(start, "lines")
        self.clip, self.pool_share = float(start["clip"]), float(start["pool_share"])
        self.most_gain = float(start["most_gain"])

    @torch.no_grad()
    def scatter(self, seed: int) -> None:
        """Makes a network of plain tables a random one."""
        torch.manual_seed(seed)
        for name, spread in SPREADS.items():
            self.plain[f"{name}_weights"].uniform_(-spread, spread)
        self.plain["hidden_bias"].fill_(0.1)
        self.plain["second_bias"].fill_(0.1)
        self.move_rows.shared.uniform_(-0.15, 0.15)
        # The plain table starts at zero.
        self.cell_rows.shared.uniform_(-0.15, 0.15)[:, :: self.floor[0].numel()] = 0

    def export(self) -> Arrays:
        tables = {"cell_rows": self.cell_rows.export(), "move_rows": self.move_rows.export(), "floor": self.floor}
        return {**tables, **self.plain}

    def layer(self, name: str, inputs: Tensor, models: Tensor) -> Tensor:
        weights = as_matrices(self.plain[f"{name}_weights"])
        totals: Tensor = inputs @ weights + self.plain[f"{name}_bias"].flatten(1)[:, None]
        return totals[0] if len(totals) == 1 else torch.where(models[:, None] == 0, totals[0], totals[1])

    def forward(self, batch: Arrays) -> Arrays:
        """Each sample's log-odds of winning and doubts, and each move's score. See src/train/batch.rs."""
        matrix, models = partial(Incidence.named, batch), batch["models"]
        vectors, lanes = self.floor.shape[1:]

        def movers(name: str) -> Tensor:
            own: Tensor = self.plain[name].flatten(1).index_select(0, models)
            return own

        def table(name: str) -> Tensor:
            """By model and row, with a cell's vectors side by side."""
            rows: Tensor = self.plain[name].flatten(2, -2).transpose(1, 2).flatten(2).flatten(0, 1)
            return rows

        cells = matrix("cell_pairs") @ (matrix("pairs") @ self.cell_rows())
        cells += matrix("cell_lines") @ (self.lines @ table("line_parts"))
        biases = matrix("window_biases") @ torch.cat([table("window_bias"), table("kind_bias")])
        windows = relu(matrix("window_cells") @ cells + biases, inplace=True)
        # This is `maximum`, whose gradient takes a fifth of a step.
        floor = self.floor[0].flatten()
        floored = relu(cells - floor, inplace=True) + floor
        sums = matrix("pool_cells") @ floored + matrix("pool_windows") @ windows
        sums = sums.view(len(models), -1, vectors, lanes).transpose(1, 2).flatten(1)
        pools = sums * self.pool_share + movers("pool_bias")
        hidden = self.layer("hidden", pools.clamp(0, self.clip), models).clamp(0, self.clip)
        second = self.layer("second", hidden, models).clamp(0, self.clip)
        layers = torch.cat([hidden, second], dim=1)
        values = (pools * movers("pool_weights")).sum(1) + (layers * movers("layer_weights")).sum(1)
        doubts = (layers[:, None] * movers("doubt_weights").view(len(models), 2, -1)).sum(2)
        doubts += movers("doubt_bias")[:, :2]

        # A move has two rows in turn, one for each side.
        through = matrix("window_moves").transposed() @ windows
        gains = table("move_gains").clamp(-self.most_gain, self.most_gain).view(-1, 2, 2, vectors * lanes)
        across, direct = (matrix("move_models") @ gains[:, use].flatten(0, 1) for use in range(2))
        moves = matrix("move_pairs") @ (matrix("pairs") @ self.move_rows()) + through
        moves.addcmul_(through.view(-1, 2, vectors * lanes).flip(1).flatten(0, 1), across)
        moves.addcmul_(matrix("move_cells") @ cells, direct)
        sides = torch.stack([self.layer(name, hidden, models) for name in ("attack", "defence")], dim=1)
        worth = matrix("move_sides") @ sides.flatten(0, 1).clamp(-self.clip, self.clip)
        scores = (relu(moves, inplace=True) * worth).view(-1, 2 * vectors * lanes).sum(1)
        scores += (matrix("move_tables") @ self.plain["move_tables"].view(-1, 1))[:, 0]
        return {"values": values, "doubts": doubts, "scores": scores}
