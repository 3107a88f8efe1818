"""The trainer that `inarow train fit` runs, on a GPU if there is one.

The engine makes the samples and decides the schedule. It writes a task's name and a length on one line, and then that
many bytes of safetensors. The tasks are the methods of `Trainer`. An answer is a 64-bit length, then safetensors.
"""

import signal
import sys
from collections.abc import Callable

try:
    import torch
    from network import LAYERS, Arrays, Network
    from safetensors.torch import load, save
    from soap import MEMORY, Soap
    from torch import Tensor
    from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
except ModuleNotFoundError as missing:
    sys.exit(str(missing))

# What the other losses count for, beside the value's.
POLICY_SHARE = 0.12
DOUBT_SHARE = 0.005
# In log-odds: the rise or fall from the network's value to the search's that a doubt of 0 stands for, and the least
# and most that count. Values beyond `SURE` are all alike.
USUAL_GAP, GAPS, SURE = 0.3, (0.02, 3.0), 6.0
# Multiples of the learning rate. An entry of the move tables is met seldom and must go far; a cell has 16 line parts.
BOOSTS = {"move_tables": 5.0, "line_parts": 0.15, "kind_bias": 0.5, "move_gains": 0.5}
# A strong pull of a row's own part towards zero keeps a rare one from learning its few games by heart.
DECAYS = {"own": 1.2, "shared": 0.0, "line_parts": 0.3, "kind_bias": 0.1}
DECAY = 0.01
# Damps the steps of weights that few samples use. Losses are sums, so it is set against one sample's gradient.
DAMPING = 0.02
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def group(name: str, parameter: Tensor) -> dict[str, object]:
    name = name.rpartition(".")[2]
    decay = DECAYS.get(name, 0 if name.endswith("bias") else DECAY)
    return {"params": [parameter], "weight_decay": decay, "boost": BOOSTS.get(name, 1)}


class Trainer:
    def load(self, start: Arrays) -> None:
        """Starts afresh from these models."""
        self.network = Network(start)
        for seed in start["scatter"].tolist():
            self.network.scatter(seed)
        self.layers = [Soap(self.network.plain[f"{layer}_weights"], DECAY, DAMPING) for layer in LAYERS]
        taken = {id(layer.weights) for layer in self.layers}
        groups = [group(name, weights) for name, weights in self.network.named_parameters() if id(weights) not in taken]
        self.optimiser = torch.optim.AdamW(groups, betas=MEMORY, eps=DAMPING, fused=True)
        self.totals = torch.zeros(4, dtype=torch.float64, device=DEVICE)

    def learn(self, batch: Arrays) -> None:
        for settings in self.optimiser.param_groups:
            settings["lr"] = float(batch["rate"]) * settings["boost"]
        self.optimiser.zero_grad()
        torch.autograd.backward(self.loss(batch, **self.network(batch)))
        self.optimiser.step()
        for layer in self.layers:
            layer.step(float(batch["rate"]))

    @torch.no_grad()
    def judge(self, batch: Arrays) -> Arrays:
        outputs: Arrays = self.network(batch)
        self.loss(batch, **outputs)
        return outputs

    def losses(self, _: Arrays) -> Arrays:
        """Since the last call: the positions, the mean squared error of their chances, and the mean policy loss."""
        positions, value, choices, policy = self.totals.tolist()
        self.totals.zero_()
        return {"losses": torch.tensor([positions, value / max(positions, 1), policy / max(choices, 1)])}

    def weights(self, _: Arrays) -> Arrays:
        return self.network.export()

    def loss(self, batch: Arrays, values: Tensor, doubts: Tensor, scores: Tensor) -> Tensor:
        """The loss to learn from. It also adds to the totals."""
        targets, best = batch["targets"], batch["best"].long()
        table = scores.new_full((len(targets), int(batch["most_moves"])), -1e4)
        table[batch["move_samples"], batch["move_ranks"]] = scores
        policy = cross_entropy(table, best, ignore_index=-1, reduction="sum")
        error = (values.sigmoid() - targets).square().sum()
        self.totals += torch.stack([torch.ones_like(targets).sum(), error, (best >= 0).sum(), policy]).detach()
        rise = batch["searched"].clamp(-SURE, SURE) - values.detach().clamp(-SURE, SURE)
        gaps = torch.stack([rise, -rise], dim=1).clamp(*GAPS) / USUAL_GAP
        # This is least when the doubt is the logarithm of the mean gap.
        doubt = (doubts + gaps * (-doubts).exp()).sum()
        value = binary_cross_entropy_with_logits(values, targets, reduction="sum")
        return value + POLICY_SHARE * policy + DOUBT_SHARE * doubt


def answer(arrays: Arrays) -> None:
    body = save({name: array.detach().cpu().contiguous() for name, array in arrays.items()})
    sys.stdout.buffer.write(len(body).to_bytes(8, "little") + body)
    sys.stdout.buffer.flush()


def main() -> None:
    # Ctrl-C reaches the engine too, and needs no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The averages of unused weights would go subnormal, which is slow.
    torch.set_flush_denormal(True)
    trainer = Trainer()
    answer({})
    for line in sys.stdin.buffer:
        name, length = line.decode().split()
        body = sys.stdin.buffer.read(int(length))
        if len(body) < int(length):
            return
        task: Callable[[Arrays], Arrays | None] = getattr(trainer, name)
        # Single numbers stay here, where reading them does not wait for the GPU.
        result = task({key: array.to(DEVICE) if array.dim() else array for key, array in load(body).items()})
        if result is not None:
            answer(result)


if __name__ == "__main__":
    main()
