import re

from markdown_it import MarkdownIt


def recap(project, *options):
    result = project.run("recap", *options)
    assert (result.status, result.err) == (0, "")
    return result.out


def test_it_tells_what_happened_what_changed_what_is_open_and_what_is_owed(world):
    world.tale({"open": "The Flood", "clock": 2}, {"explain": "cats purr"})
    spends = {"spend": "Ash", "approach": "mighty", "times": 2}
    world.tale(spends, {"advance": "The Flood", "times": 2, "note": "It *rains*."}, {"milestone": "minor"})
    happened, changed, still_open, owed = re.split(r"\n\*\*.*\*\*\n", recap(world))[1:]
    assert recap(world).startswith("## Tale 2: Tale 2\n")
    assert ("It rains." in happened, "Mighty twice" in happened, "cats purr" in happened) == (True, True, False)
    assert "- Ash went from tier 1 to tier 2." in changed
    assert still_open == "- The Flood: 2 of 2\n"
    assert "The clock of the Flood is full" in owed
    earlier = recap(world, "--after", "1")
    assert ("cats purr" in earlier, "0 of 2" in earlier, "is full" in earlier) == (True, True, False)


def test_a_death_or_a_new_thread_is_told_once(world):
    world.write({"notes/Pell.md": "A miller."})
    output = recap(world.tale({"dies": "Pell"}, {"open": "The Flood"})).partition("**Still open**")[0]
    assert (output.count("Pell"), output.count("Flood")) == (1, 1)


def test_a_session_is_the_tales_of_one_date_since_any_session_event(world):
    world.tale({"explain": "ants march"}, played="2027-01-01")
    world.tale({"explain": "bees hum"}, {"session": "Later"}, {"explain": "cats purr"}, played="2027-01-08")
    world.tale({"explain": "dogs bark"}, played="2027-01-08")
    assert re.findall(r"why (\w+)", recap(world)) == ["cats", "dogs"]


def test_it_is_made_from_one_audiences_edition(world):
    world.write({"heroes/Tam.yaml": {"player": "Ben"}})
    hidden = [{"explain": "ants march", "secret": True}, {"explain": "bees hum", "known_by": "Ben"}]
    world.tale(*hidden, {"explain": "cats purr", "note": "Softly. %% Or so they think. %%"})
    world.tale({"explain": "dogs bark"}, secret=True)
    assert re.findall(r"why (\w+)|think", recap(world)) == ["cats"]
    assert re.findall(r"why (\w+)|think", recap(world, "--for", "ben")) == ["bees", "cats"]
    assert world.run("recap", "--for", "Bem").status == 2


def test_users_text_stays_text_and_pings_nobody(world):
    typed = "> @everyone <@12> <!here> <b>x</b> **y** _z_ [a](b) `c` ~~d~~ https://e.example/f g.example &amp; :cat: #h"
    output = recap(world.tale({"open": typed.replace("/", "")}, {"explain": typed}, name="@here", summary="1. *One"))
    html = MarkdownIt().enable("strikethrough").render(output)
    assert set(re.findall(r"<(\w+)", html)) == {"h2", "p", "em", "strong", "ul", "li"}
    assert not re.search(r"[@#]\w|<[@!b]|://|\w\.example|:cat:", output)
    shown = html.replace("\u2060", "").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    assert typed in shown


def test_with_errors_or_no_tale_it_prints_nothing(world):
    assert world.run("recap")[:2] == (2, "")
    assert world.tale({"stunt": "Wren", "of": "Crags"}).run("recap")[:2] == (1, "")
