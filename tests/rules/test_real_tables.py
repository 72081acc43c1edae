"""`set`, `expect`, drafts, harm and joining in mid-campaign."""

from stories import ends, fails, holds


def test_set_replaces_each_track_that_it_names(world):
    story = "{set: Ash, steps: {clever: tier 2, swift: 2}, ascendant: {clever: Sly Sparks}}"
    ends(world, story, "Ash: {steps: {clever: 3, swift: 2}, ascendant: {clever: Sly Sparks}, tier: 1}")


def test_none_under_one_approach_leaves_the_other_alone(world):
    story = "{set: Ash, steps: {clever: none}, ascendant: {clever: none}}"
    ends(world, story, "Ash: {steps: {mighty: 1}, ascendant: {mighty: Hands Like Hammers}}")


def test_none_clears(world):
    story = """
        {set: Ash, steps: none, stations: none, tier: none}
        {set: Lamp, holder: none, uses: none}
        {set: Ember Cave, refinement: none, marked_by: none}
    """
    facts = """
        Ash: {steps: {}, stations: [], tier: 0, regional_stunts: []}
        Lamp: {holder: null, uses_left: null, working: true}
        Ember Cave: {refinement: null}
    """
    ends(world, story, facts)


def test_a_map_merges_whatever_the_case_of_its_keys(world):
    story = """
        {set: Ford, skills: {Culture: Good, wealth: 1}, consequences: {Flooded: mild, Hungry: severe}}
        {set: Ford, skills: {WEALTH: none}, consequences: {flooded: none}}
    """
    ends(world, story, "Ford: {consequences: {Hungry: severe}}")
    holds(
        world,
        "Ford: {skills: {culture: 3, integrity: 0, subtlety: 0, technology: 0, warfare: 0, wealth: 0}}",
        "--after",
        1,
    )


def test_set_checks_words_against_the_kind_of_entry(world):
    story = "{set: Ford, skills: {cultre: 2}}"
    fails(world, story, "schema", "`culture`")


def test_set_checks_names_against_the_kind_of_entry(world):
    story = """
        communities/Mill.yaml: {in: Greenwood}
        {set: Lamp, in: Mill}
        {set: Ford, in: Mill}
    """
    fails(world, story, "wrong-kind", "Mill is a community")


def test_a_derived_fact_cannot_be_set(world):
    story = "{set: Ash, marks: [Ember Cave]}"
    fails(world, story, "schema", "follows from other facts")


def test_add_and_remove_edit_a_list(world):
    story = """
        {set: Wren, add: {stations: Ford}}
        {set: Ash, remove: {stations: ford}}
        {set: Lamp, aspects: [Brass, Dented]}
        {set: Lamp, add: {aspects: Polished}, remove: {aspects: dented}}
    """
    ends(world, story, "{Ford: {patrons: [Wren]}, Lamp: {aspects: [Brass, Polished]}}")


def test_remove_needs_what_is_in_the_list(world):
    story = "{set: Lamp, remove: {aspects: Dented}}"
    fails(world, story, "unknown-name", "“Dented”")


def test_a_moved_place_takes_its_marks_and_followers_along(world):
    story = """
        {set: Ford, in: Ember Cave}
        {set: Ember Cave, in: Greenwood}
    """
    facts = """
        Ford: {refinement: Never Cold, concept: Older Than Axes, region: Greenwood}
        Ash: {regional_stunts: [Greenwood]}
    """
    ends(world, story, facts)


def test_a_refounded_community_has_no_patrons(world):
    story = """
        {destroy: Greenwood}
        {set: Ford, exists: true, in: Ember Cave}
    """
    ends(world, story, "Ford: {exists: true, refinement: Never Cold, patrons: []}")


def test_a_community_is_not_refounded_in_a_place_that_is_gone(world):
    story = """
        {destroy: Greenwood}
        {set: Ford, exists: true}
    """
    fails(world, story, "absent", "Greenwood")


def test_both_names_resolve_and_the_first_keys_the_facts(world):
    story = """
        {set: Ash, name: Cinder}
        {spend: Cinder, approach: mighty}
        {spend: Ash, approach: mighty}
    """
    ends(world, story, "Ash: {name: Cinder, steps: {mighty: 3}}")
    holds(world, "Ash: {name: Ash}", "--after", 0)


def test_a_new_name_is_not_that_of_another(world):
    story = "{set: Ash, name: Wren}"
    fails(world, story, "duplicate-name", "gods/Wren.yaml")


def test_two_entries_do_not_take_one_new_name(world):
    fails(world, "{set: Ash, name: Cinder}\n{set: Wren, name: Cinder}", "duplicate-name", "gods/Ash.yaml")


def test_set_asks_no_rule_of_a_spent_artifact(world):
    story = """
        {set: Lamp, uses_left: 0}
        next tale
        {set: Lamp, working: true}
    """
    ends(world, story, "Lamp: {working: true}")
    holds(world, "Lamp: {working: false}", "--after", 1)


def test_set_states_the_world(world):
    story = """
        {set: world, interest: {Hail: severe}, angry: Thunderer, aspects: {Frost: contested}}
        next tale
        {set: world, interest: {hail: none}, add: {group_aspects: Playthings}}
    """
    ends(world, story, "world: {interest: {}, angry: [], aspects: {Frost: equilibrium}, group_aspects: [Playthings]}")
    holds(world, "world: {angry: [Thunderer], aspects: {Frost: contested}}", "--after", 1)


def test_a_group_joins_in_mid_campaign(world):
    story = """
        world.yaml: {aspects: {Frost: contested, Tides: equilibrium}, interest: {Comets: severe}}
        artifacts/Lamp.yaml: {concept: A Guide, flaw: It Smokes, uses: 3, uses_left: 1, consequences: {Dented: mild}}
        {milestone: major}
        {ease: Comets}
    """
    facts = """
        world: {aspects: {Frost: equilibrium, Tides: faded}, interest: {Comets: moderate}}
        Lamp: {uses_left: 1, consequences: {Dented: mild}}
    """
    ends(world, story, facts)


def test_a_draft_is_not_replayed_and_what_it_brings_is_absent(world):
    story = "tales/1.yaml: {draft: true, events: [{destroy: Ford}, {introduce: Wren}, {stunt: Ash, of: Greenwood}]}"
    ends(world, story, "{Ford: {exists: true}, Wren: {exists: false}}")


def test_a_draft_is_checked_for_form(world):
    story = "tales/1.yaml: {draft: true, events: [{spend: Ash}]}"
    fails(world, story, "schema")


def test_dotted_numbers_are_integers(world):
    story = """
        tales/3.2 First.yaml: {events: [{claim: Wren, station: Ford}]}
        tales/3.10 Second.yaml: {events: [{store: Wren, in: Ford}]}
    """
    ends(world, story, "Wren: {power: [Ford]}")


def test_a_number_taken_twice_offers_a_free_one(world):
    story = """
        tales/4 Mine.yaml: {events: [{store: Ash, in: Ford}]}
        tales/04 Yours.yaml: {events: [{claim: Wren, station: Ford}]}
        tales/5 Ours.yaml: {events: [{store: Wren, in: Ford}]}
    """
    fails(world, story, "tale-order", "4.1")


def test_harm_and_healing(world):
    story = """
        {harm: Ford, severity: moderate, aspect: Washed Out}
        {harm: Ida, stress: 3}
        next tale
        {heal: Ford, aspect: washed out}
    """
    ends(world, story, "Ford: {consequences: {}}")
    holds(world, "Ford: {consequences: {Washed Out: moderate}}", "--after", 1)


def test_a_checkpoint_reads_facts_as_people_type_them(world):
    story = """
        {expect: ash, marks: the ember cave, power: [], monster: false, steps: {Mighty: tier 1}}
        {expect: Ford, inherits: true, trait: none, skills: {Culture: 0}, patrons: Ash}
        {expect: world, interest: {}, angry: []}
    """
    ends(world, story, "Ash: {tier: 1}")


def test_a_wrong_checkpoint_gives_both_values_and_the_last_change(world):
    story = """
        {bleed: Wren, in: Ember Cave, refinement: Full of Nests}
        {expect: Ember Cave, marked_by: Ash}
    """
    fails(world, story, "expectation", "is Wren, where Ash was expected", "tales/1.yaml:2")


def test_a_derived_fact_in_a_file_is_checked(world):
    story = "gods/Wren.yaml: {regional_stunts: Crags}"
    fails(world, story, "expectation")
