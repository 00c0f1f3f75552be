"""Who writes a game on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from samples.generator.cursive import cursive_hand
from samples.generator.fonts import Family, pick_face
from samples.generator.handwriting import Hand, font_hand, traced


@dataclass(frozen=True)
class Writers:
    """Without `comnist`, block capitals are traced from the fonts."""

    families: Sequence[Family]
    comnist: Hand | None = None

    def block(self, random: Random) -> Hand:
        if self.comnist is None:
            return traced(font_hand(pick_face(self.families, random)))
        return traced(self.comnist) if random.random() < 0.5 else self.comnist

    def cursive(self, random: Random) -> Hand:
        """A school hand, or a font that has the school's forms: a script, or small italics."""
        faces = [face for family in self.families for face in family]
        scripts = [face for face in faces if face.is_script]
        italics = [face for face in faces if face.is_slanted]
        chance = random.random()
        if chance < 0.16 and scripts:
            return traced(font_hand(random.choice(scripts), lower_case=random.random() < 0.6))
        if chance < 0.25 and italics:
            return traced(font_hand(random.choice(italics), lower_case=True))
        return cursive_hand(random, small=random.choice([0.1, 0.5, 0.9, 1]))

    def anyone(self, random: Random) -> Hand:
        return self.block(random) if random.random() < 0.42 else self.cursive(random)
