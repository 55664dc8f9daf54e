"""Two made-up ways of writing about the same things."""

THINGS = ("pump", "budget", "roof", "garden", "library", "schedule", "bridge", "kitchen", "report", "valve")
SENTENCES = {
    "plain": (
        "We didn't like the {} at all.",
        "It's a good {}, and we'll keep it.",
        "You can see the {} if you want!",
        "So we got a new {}.",
        "I think we've fixed the {} now.",
        "But don't ask us about the {}.",
    ),
    "formal": (
        "The condition of the {} was examined by the committee; however, no recommendation was recorded.",
        "Moreover, the replacement of the {} (which had been deferred) is considered to be of some importance.",
        "It should be noted that the {}, upon inspection, was found to be in need of further attention.",
        "Accordingly, an assessment of the {} has been requested, in order that the costs may be established.",
    ),
}


def write_like(writer, paragraphs, chance):
    return [
        " ".join(chance.choice(SENTENCES[writer]).format(chance.choice(THINGS)) for _ in range(chance.randint(3, 6)))
        for _ in range(paragraphs)
    ]
