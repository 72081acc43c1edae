"""The worked examples of both books."""

import pytest
from stories import ends, fails, holds, tell

WILD_WOOD = """
    regions/Forest Primeval.yaml: {concept: Endless Trees, refinement: Life In All Its Forms, stunt: Beasts obey.}
    {bleed: Thorn, in: Forest Primeval, creates: Wild Wood, refinement: Life Hungers for Life}
    next tale
"""
ROAD = "{explain: roads are safe, by: [Herakhty, Cassia], in: Wild Wood, %s: The Road, refinement: Tamed}"


@pytest.fixture
def book(world):
    cast = """
        gods/Thorn.yaml: {concept: Fearsome Nature}
        gods/Cassia.yaml: {ascendant: {mighty: Implacable Strength}, steps: {mighty: tier 3}}
        gods/Herakhty.yaml: {ascendant: {wise: My Mind Contains Libraries, clever: Sharp, bold: Bright}}
        communities/Wicked Village.yaml: {in: Greenwood}
        heroes/Coronos.yaml: {magic: Priest of Ares}
        heroes/Gudrun.yaml: {magic: Witch}
        heroes/Chaka.yaml: {magic: Shaman}
        heroes/Sven.yaml: {magic: War Priest}
        heroes/Vettias.yaml: {concept: Soldier}
        heroes/Siggi.yaml: {concept: Daughter}
        heroes/Julius.yaml: {concept: Touchy}
        heroes/Rhea.yaml: {concept: Navigator}
    """
    return tell(world, cast)


def test_cassia_bleeds_cleverness_into_the_village(book):
    ends(
        book,
        "{bleed: Cassia, in: Wicked Village, approach: clever, refinement: Inquisition!}",
        "{Cassia: {steps: {mighty: 6}, tier: 3, marks: []}, Wicked Village: {refinement: Inquisition!}}",
    )


def test_a_sub_region_gets_worse_and_worse(book):
    steps = ("Swift Justice", "Punishment", "No Outsiders", "DEATH!")
    story = "\n".join(f"{{bleed: Cassia, in: Ember Cave, refinement: {step}}}" for step in steps)
    ends(book, story, "{Ember Cave: {refinement: DEATH!}, Cassia: {marks: [Ember Cave]}}")


def test_thorn_corrupts_herakhtys_village(book):
    story = """
        {claim: Herakhty, station: Wicked Village}
        {corrupt: Thorn, in: Wicked Village, patron: Herakhty, aspect: Emotionally Driven}
    """
    ends(book, story, "Herakhty: {corruptions: [Emotionally Driven]}")


@pytest.mark.parametrize(
    ("god", "tier"), [("Julian", 1), ("Oyalede", 1), ("Arroy", 2), ("Yul-Terra", 2), ("Ellisa", 3), ("Surut", 3)]
)
def test_each_boon_needs_its_tier(book, god, tier):
    story = f"""
        gods/{god}.yaml: {{steps: {{swift: tier %d}}, stations: Ford}}
        {{store: {god}, in: Ford}}
        {{boon: {god}, from: Ford, tier: {tier}}}
    """
    ends(book, story % tier, f"{god}: {{tier: {tier}, power: []}}")
    fails(book, story % (tier - 1), "boon-tier")


def test_thorn_makes_the_wild_wood(book):
    facts = """
        Wild Wood: {in: Forest Primeval, concept: Endless Trees, refinement: Life Hungers for Life, marked_by: Thorn}
        Forest Primeval: {refinement: Life In All Its Forms, marked_by: null}
        Thorn: {regional_stunts: [Forest Primeval]}
    """
    ends(book, WILD_WOOD, facts)
    holds(book, "{Wild Wood: {exists: false}, Thorn: {regional_stunts: []}}", "--after", 0)


def test_the_road_runs_through_the_wild_wood(book):
    facts = """
        The Road: {in: Wild Wood, region: Forest Primeval, marked_by: Herakhty}
        Thorn: {regional_stunts: [Forest Primeval]}
        Cassia: {regional_stunts: []}
    """
    ends(book, WILD_WOOD + "    " + ROAD % "creates", facts)


def test_the_road_replaces_the_wild_wood(book):
    facts = "{The Road: {in: Forest Primeval}, Wild Wood: {exists: false}, Thorn: {regional_stunts: []}}"
    ends(book, WILD_WOOD + "    " + ROAD % "becomes", facts)


def test_crows_are_black_and_nothing_is_marked(book):
    story = "{explain: crows are black, by: Thorn, in: Greenwood}\n{explain: owlbears walk}\n{explain: nobody sails}"
    ends(book, story, "{Thorn: {marks: []}, world: {aspects: {}}}")


def test_earth_shaking_power_turns_clever(book):
    story = """
        gods/Thorn.yaml: {ascendant: {mighty: Earth-Shaking Power}}
        {spend: Thorn, approach: clever, times: 2}
        {milestone: minor, aspects: {Thorn: {clever: Landslides and Sinkholes}}}
    """
    ends(book, story, "Thorn: {ascendant: {clever: Landslides and Sinkholes}}")


def test_herakhty_reaches_a_milestone(book):
    story = """
        {set: Herakhty, steps: {bold: 2, clever: 5, swift: 1}}
        {milestone: minor, aspects: {Herakhty: {swift: Speed of Thought}}}
    """
    ascendant = "{bold: Bright, clever: Sharp, swift: Speed of Thought}"
    ends(book, story, f"Herakhty: {{steps: {{bold: 1, clever: 3, swift: 1}}, tier: 2, ascendant: {ascendant}}}")


def test_rheas_reroll_does_not_hide_her(book):
    roll = "{roll: Rhea, dice: '----', reroll: '+000'%s}"
    fails(book, roll % "", "interest-owed", "the dice of ----")
    ends(book, roll % ", draws: [{aspect: Singing Rocks}]", "world: {interest: {Singing Rocks: mild}}")


def test_pyrrhus_prays_rather_than_take_the_blow(book):
    ends(book, "{interest: Zeus, aspect: Stray Bolts}", "world: {interest: {Stray Bolts: mild}, angry: []}")


def test_the_heroes_atone_to_hera(book):
    story = """
        world.yaml: {interest: {Displeased Hera: severe}, angry: Hera}
        {milestone: major}
        {ease: Displeased Hera, becomes: Atoning to Hera}
    """
    ends(book, story, "world: {interest: {Atoning to Hera: moderate}, angry: [Hera]}")


def test_many_gods_leave_many_group_aspects(book):
    def taken_out(god, ending):
        omens = "".join(f"{{interest: {god}, aspect: Omen {number}}}\n" for number in range(5))
        return f"{omens}{{milestone: divine, god: {god}, {ending}}}\nnext tale\n"

    story = taken_out("Ares", "aspect: Wrath of Ares, angry: true") + taken_out(
        "Athena", "aspect: Benevolence of Athena"
    )
    ends(book, story, "world: {interest: {}, group_aspects: [Benevolence of Athena, Wrath of Ares], angry: [Ares]}")


def test_rage_has_a_target_and_a_subject(book):
    story = "{ritual: Rage, by: Coronos, target: Julius, subject: Lilia, subject_range: name, %s}"
    ends(book, story % "difficulty: 4, unnoticed: true", "Julius: {ritual: Rage}")


def test_coronos_blesses_vettias_in_three_steps(book):
    story = """
        {interest: Ares, aspect: Coward in Ares' Eyes, angry: true}
        {ritual: Luck, by: Coronos, god: Ares, target: Vettias, range: name, unwilling: true, %s, unnoticed: true}
    """
    ends(book, story % "difficulty: Epic, challenge: [Fair, Fair, Good]", "Vettias: {ritual: Luck}")
    fails(book, story % "challenge: [2, 2, 2]", "ritual-difficulty", "+2 for an angry god", "tales/1.yaml:2")


def test_coronos_raises_a_storm_unnoticed(book):
    story = """
        {interest: Ares, aspect: Coward in Ares' Eyes, angry: true}
        {ritual: Luck, by: Coronos, god: Zeus, target: Athens, size: town, range: sight, difficulty: 5, unnoticed: true}
    """
    ends(book, story, "world: {interest: {Coward in Ares' Eyes: mild}}")


def test_gudrun_hides_siggi(book):
    story = (
        "{ritual: Safety, by: Gudrun, god: Frigg, target: Siggi, hindrance: 1, difficulty: Fair, dice: 0+00, "
        "rating: 2, draws: [{aspect: Watched by Frigg}]}"
    )
    ends(book, story, "{Siggi: {ritual: Safety}, world: {interest: {Watched by Frigg: mild}}}")


def test_chaka_moves_the_scouts(book):
    story = "{ritual: Troop Movement, by: Chaka, target: scouts, difficulty: 2, dice: +0+-, rating: 2, %s}"
    ends(book, story % "draws: [{aspect: Paws}]", "world: {interest: {Paws: mild}}")


def test_svens_four_pluses_draw_a_second_consequence(book):
    story = (
        "{ritual: Our God Will Smite Them All!, by: Sven, target: the Skyhammer, dice: ++++, rating: 3, draws: [%s]}"
    )
    fails(book, story % "{god: Loki, aspect: Grins}", "interest-owed", "the dice of ++++", "casting a ritual")
    ends(book, story % "{aspect: Grins}, {aspect: Winks}", "world: {interest: {Grins: mild, Winks: mild}}")


def test_the_lighthouse_gives_up_a_secret(book):
    story = """
        artifacts/Lighthouse.yaml: {concept: Ancient Lighthouse, flaw: Crumbling, secrets: [A crypt, The fuel]}
        {reveal: Lighthouse, which: the fuel, aspect: Secret of the Undying Flame}
    """
    ends(book, story, "Lighthouse: {aspects: [Secret of the Undying Flame]}")


def test_the_apothecary_shop_serves_once(book):
    story = "artifacts/Shop.yaml: {concept: Apothecary, flaw: Half-Collapsed, stunt: Cures., uses: 1}\n{use: Shop}"
    ends(book, story, "Shop: {uses_left: 0, working: false}")
    fails(book, story + "\nnext tale\n{use: Shop}", "artifact-unusable", "tales/1.yaml:2")


def test_the_canal_moves_one_ship_a_session(book):
    story = """
        artifacts/Canal.yaml: {concept: Locks, flaw: Dry, stunt: Moves a ship., working: false, per_session: 1}
        {restore: Canal}
        {use: Canal}
        %s
        {use: Canal}
    """
    ends(book, story % "{session: the week after}", "Canal: {working: true, uses_left: null}")
    fails(book, story % "{milestone: minor}", "artifact-unusable", "tales/1.yaml:3")


def test_the_compass_works_once_it_is_refurbished(book):
    story = (
        "artifacts/Compass.yaml: {concept: Points North, flaw: Dry, stunt: Orient., working: false}\n%s{use: Compass}"
    )
    fails(book, story % "", "artifact-unusable", "`restore`")
    ends(book, story % "{restore: Compass, by: Rhea}\n", "Compass: {working: true}")


def test_the_multi_tool_is_invoked_and_dented(book):
    story = """
        artifacts/Tool.yaml: {concept: Folding Multi-Tool, flaw: Rusty, free_invokes: 1, stress: 2}
        {use: Tool, invoke: true}
        {harm: Tool, stress: 1, severity: mild, aspect: Warped}
        %s
    """
    ends(book, story % "", "Tool: {stress_left: 1, consequences: {Warped: mild}}")
    fails(book, story % "{use: Tool, invoke: true}", "artifact-unusable", "1 free invocation")
