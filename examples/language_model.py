"""A small language model plays against the random player. It needs `pip install transformers`.

python examples/language_model.py --game roil --games 2
"""

import argparse
from collections.abc import Callable

import tablezoo
from tablezoo.adapters.text import TextPolicy
from tablezoo_training import evaluate


def chat_model(name: str) -> Callable[[str], str]:
    """A function from a prompt to a reply. A call to any hosted model would do as well."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)

    def complete(prompt: str) -> str:
        chat = [{"role": "user", "content": prompt}]
        text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
        # A small model keeps to the form only if its reply is begun for it.
        tokens = tokenizer(text + "Move:", return_tensors="pt")
        output = model.generate(**tokens, max_new_tokens=20, do_sample=False)
        reply = output[0, tokens["input_ids"].shape[1] :]
        return "Move:" + tokenizer.decode(reply, skip_special_tokens=True)

    return complete


def play(complete: Callable[[str], str], name: str, games: int, max_steps: int | None) -> None:
    game = tablezoo.load(name, **({"max_steps": max_steps} if max_steps else {}))
    policy = TextPolicy(complete, retries=1, history=10, explain=False)
    against = None if game.cooperative else "random"
    print(evaluate(game, policy, against, games=games, workers=1))
    print(policy.counts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--game", default="roil", choices=tablezoo.list_games())
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--max-steps", type=int, help="cut each game short, for a quick look")
    flags = parser.parse_args()
    play(chat_model(flags.model), flags.game, flags.games, flags.max_steps)
