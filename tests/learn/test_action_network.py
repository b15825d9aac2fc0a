import pytest
import torch

from tablezoo_training import ActionNetwork
from tablezoo_training.learn.action_network import StandardisedLinear

IDS = torch.tensor([[1, 4, 6, -1], [0, -1, -1, -1], [-1, -1, -1, -1]], dtype=torch.int32)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def observations():
    return {"position": torch.rand(3, 5), "actions": torch.rand(3, 4, 2), "action_ids": IDS}


def test_only_actions_with_a_row_have_a_chance_and_padding_is_never_read():
    network, seen = ActionNetwork(5, 2, 7), observations()
    seen["actions"][IDS < 0] = torch.nan
    chances = network(seen).softmax(-1)
    assert (chances[:2] > 0).nonzero().tolist() == [[0, 1], [0, 4], [0, 6], [1, 0]]
    assert chances.isfinite().all()


def test_a_score_follows_its_row_and_position_and_not_its_action():
    network, seen = ActionNetwork(5, 2, 7).eval(), observations()
    logits = network(seen)[0, [1, 4, 6]]
    swapped = {**seen, "actions": seen["actions"][:, [2, 1, 0, 3]]}
    torch.testing.assert_close(network(swapped)[0, [6, 4, 1]], logits)
    assert len(set(logits.tolist())) == 3
    assert network({**seen, "position": -seen["position"]})[0, 1] != logits[0]


def test_it_takes_any_batch_axes():
    network, seen = ActionNetwork(5, 2, 7).eval(), observations()
    for index in (0, None):
        reshaped = {part: tensor[index] for part, tensor in seen.items()}
        torch.testing.assert_close(network(reshaped), network(seen)[index])
        torch.testing.assert_close(network.values(reshaped), network.values(seen)[index])


def test_normalised_ids_are_refused():
    network, seen = ActionNetwork(5, 2, 7).eval(), observations()
    assert torch.equal(network({**seen, "action_ids": IDS.float()}), network(seen))
    with pytest.raises(ValueError, match="norm_obs=False"):
        network({**seen, "action_ids": IDS / 3})


def test_the_statistics_follow_training_and_change_no_output():
    layer, probe = StandardisedLinear(3, 4), torch.rand(8, 3)
    batches = [torch.randn(100, 3) * torch.tensor([0.5, 0.2, 0]) + shift for shift in (0.3, 0.31)]
    with torch.no_grad():
        before = layer(probe)
    layer.eval()(probe)
    assert layer.count == 0
    for batch in batches:
        layer.train()(batch)
    seen = torch.cat(batches)
    torch.testing.assert_close(layer.mean, seen.mean(0))
    torch.testing.assert_close(layer.scale, 1 / seen.std(0, correction=0).clamp(min=0.1))
    torch.testing.assert_close(layer.eval()(probe), before)


def test_two_calls_before_one_backward_give_the_true_gradient():
    layer, batches = StandardisedLinear(3, 4), [torch.rand(9, 3), 3 * torch.rand(9, 3)]

    def gradients():
        loss = sum(layer(batch).square().mean() for batch in batches)
        return torch.autograd.grad(loss, list(layer.parameters()))

    while_moving = gradients()
    layer.eval()
    torch.testing.assert_close(while_moving, gradients(), atol=1e-4, rtol=1e-4)
