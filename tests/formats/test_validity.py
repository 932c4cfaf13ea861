"""Every input is valid, however it was made, and the reader agrees with a plain validator."""

import re
from functools import cache
from itertools import islice
from random import Random

import pytest
from formats.catalogue import FORMATS, drawn, generator_of, is_valid
from support import thorough_but

from gridhop.formats.errors import InvalidInput
from gridhop.formats.load import load_format
from gridhop.formats.reading import read_input
from gridhop.stress import budgets
from gridhop.stress.shrinking import passes
from gridhop.stress.shrinking.shrinker import Shrinker

each_format = pytest.mark.parametrize("name", FORMATS)


@cache
def small_samples(name):
    generator = generator_of(FORMATS[name])
    samples = [
        *drawn(generator, budgets.TINY, range(1, 40)),
        *drawn(generator, budgets.SMALL, range(41, 56, 2)),
    ]
    assert len(samples) > 30
    return generator, samples


def check(name, generator, sample):
    text = sample.text.decode()
    is_right = is_valid(name, text)
    assert is_right, text[:300]
    assert text.endswith("\n") and not re.search(r"(?m)^ | $|  ", text)
    is_same = generator.sample_of(sample.text).text == sample.text
    assert is_same, sample.text[:300]


@each_format
def test_drawn_inputs_are_valid_and_read_back(name):
    generator, samples = small_samples(name)
    for sample in [*samples, *drawn(generator, budgets.MEDIUM, [11, 23])]:
        check(name, generator, sample)


@pytest.mark.parametrize("name", thorough_but(FORMATS, ["distinct"]))
def test_large_inputs_are_valid_and_read_back(name):
    generator = generator_of(FORMATS[name])
    large = list(drawn(generator, budgets.HUGE, [250, 500, 750], recorded=False))
    assert large
    for sample in [*drawn(generator, budgets.BIG, [75, 150]), *large]:
        check(name, generator, sample)


@each_format
def test_every_input_tried_while_shrinking_is_valid(name):
    generator, samples = small_samples(name)

    def replay(draws):
        sample = generator.replay(draws)
        assert not sample or is_valid(name, sample.text.decode()), sample.text
        return sample

    fitting = (sample for sample in samples if 8 <= len(sample.draws) <= 30)
    for start in islice(fitting, 2):
        least = len(set(start.text)) * 2 // 3
        shrinker = Shrinker(start, replay, lambda text, least=least: len(set(text)) >= least)
        shrinker.shrink(passes.PASSES)
        best = shrinker.best
        assert len(set(best.text)) >= least and generator.replay(best.draws).text == best.text
        assert len(best.text) < len(start.text), start.text


@each_format
def test_any_draws_replay_to_a_valid_input_or_to_none(name):
    (generator, samples), rng = small_samples(name), Random(1)
    for sample in rng.choices(samples, k=80):
        draws = list(sample.draws)
        for _ in range(min(rng.randint(1, 3), len(draws))):
            at = rng.randrange(len(draws))
            value = draws[at].value
            values = [0, -1, value - 1, value + 1, draws[at].high + 1, rng.choice(draws).value]
            draws[at : at + 1] = [draws[at]._replace(value=rng.choice(values))] * rng.randint(0, 2)
        replayed = generator.replay(draws)
        assert not replayed or is_valid(name, replayed.text.decode()), replayed.text


def mutated(text, rng):
    rows = [line.split() for line in text.splitlines()]
    line = rng.randrange(len(rows))
    row = rows[line]
    if not row or rng.random() < 0.15:
        rows[line : line + 1] = [row] * rng.choice([0, 2])
    else:
        at = rng.randrange(len(row))
        words = ["0", "1", "-1", "x", "0.5", "1000000001", rng.choice(text.split()), row[at] + "a"]
        if re.fullmatch(r"-?\d+", row[at]):
            words += [str(int(row[at]) + step) for step in (-1, 1)] * 3
        row[at : at + 1] = [rng.choice(words)] * rng.choice([0, 1, 1, 1, 1, 1, 2])
    return "".join(" ".join(row) + "\n" for row in rows)


@each_format
def test_the_reader_agrees_with_the_validator(name):
    format, rng = load_format(FORMATS[name]), Random(2)
    for sample in rng.choices(small_samples(name)[1], k=150):
        text = mutated(sample.text.decode(), rng)
        try:
            read_input(format, text)
        except InvalidInput as error:
            assert not is_valid(name, text), (text, str(error))
            assert 1 <= error.line <= text.count("\n") + 1, text
        else:
            assert is_valid(name, text), text
