"""Short stories in the notation of the rules' own examples, played in their small world."""

from textwrap import dedent

from ruamel.yaml import YAML

from mythwright.reports.rulebook import example_files


def tell(world, story):
    """A story has a line for each file and each event, and `next tale` between tales."""
    story = dedent(story).strip()
    files = example_files(story)
    if story.endswith("next tale"):
        files[f"tales/{story.count('next tale') + 1}.yaml"] = {"events": []}
    return world.write(files)


def holds(world, expected, *options):
    """Asserts the facts that `expected` gives in YAML, each of them whole."""
    state, wanted = world.state(*options), YAML(typ="safe").load(dedent(expected))
    assert {name: {fact: state[name][fact] for fact in facts} for name, facts in wanted.items()} == wanted


def ends(world, story, facts, warnings=()):
    """The story is legal, and leaves those facts."""
    problems = tell(world, story).problems()
    assert [problem["rule"] for problem in problems] == list(warnings), problems
    holds(world, facts)


def fails(world, story, rule, *words):
    """The story has that one problem, which says those words."""
    problems = tell(world, story).problems()
    assert [problem["rule"] for problem in problems] == [rule], problems
    for word in words:
        assert word in f"{problems[0]['message']} {problems[0]['help']}"
