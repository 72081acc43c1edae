"""The rituals of *War of Ashes*, which every campaign knows by name."""

from mythwright.content.model import STOCK, Entry

GENERAL = {
    "Annoyance": "People find the target tiresome, and the subject most of all.",
    "Augury": "The target glimpses what is about to happen, and is ready for it.",
    "Charisma": "The target looks and sounds like someone worth listening to.",
    "Clarity": "The target's wits are sharp and stay so; it is often cast to push a curse out.",
    "Clumsiness": "The target trips, spills and drops things.",
    "Confusion": "A person is misheard; a place sends its visitors the wrong way.",
    "Health": "The target mends or holds up. Easing a moderate consequence takes `modifier: 2`, a severe one 4.",
    "Love": "The target warms to the subject, or with no subject to everyone.",
    "Luck": "Chance leans for the target, or against.",
    "Obscurity": "Eyes slide past the target.",
    "Prosperity": "Small sums and free suppers come the target's way.",
    "Rage": "The target's temper is short, and shortest with the subject.",
    "Safety": "Trouble tends to pass the target by.",
}
BATTLE = {
    "Combat Fury": "A side fights with a god's ferocity, and can make a blow deadly.",
    "O God Avoid Us, Seek Out Those We Fight": "The enemy gets the god's attention, and suffers for it.",
    "Our God Will Smite Them All!": "A side is roused to such zeal that it can bear one more mild consequence.",
    "Troop Movement": "A side crosses the field faster than legs allow.",
    "We Are Legion!": "A side keeps its order, whatever the ground.",
}

STOCK_RITUALS = {
    STOCK + name: Entry(
        STOCK + name, "ritual", name, aliases=(name.rstrip("!"),), fields={"type": sort, "summary": summary}
    )
    for sort, rituals in (("general", GENERAL), ("battle", BATTLE))
    for name, summary in rituals.items()
}
