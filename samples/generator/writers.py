"""Who writes a game on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from samples.generator.cursive import Tracks, cursive_hand, load_tracks, tracked_hand
from samples.generator.fonts import Family, downloaded_families, pick_face
from samples.generator.handwriting import Hand, comnist_hand, font_hand, traced


@dataclass(frozen=True)
class Writers:
    """Without `comnist` and `tracks`, all letters come from fonts and from the simulated pen."""

    families: Sequence[Family]
    comnist: Hand | None = None
    tracks: Tracks | None = None

    @classmethod
    def load(cls, handwriting: Path | None, *, held_out: bool) -> "Writers":
        """The fonts and hands for training, or those kept out of it.

        The folder `handwriting` holds `comnist.npz` and `tracks.npz`.
        """
        families = downloaded_families(held_out=held_out)
        if handwriting is None:
            return cls(families)
        comnist = comnist_hand(handwriting / "comnist.npz", validation=held_out)
        return cls(families, comnist, load_tracks(handwriting / "tracks.npz", validation=held_out))

    def block(self, random: Random) -> Hand:
        if self.comnist is None:
            return traced(font_hand(pick_face(self.families, random)))
        return traced(self.comnist) if random.random() < 0.4 else self.comnist

    def cursive(self, random: Random) -> Hand:
        """A real hand, a school hand, or a font with the school's forms: a script or italics."""
        small = random.choice([0.1, 0.5, 0.9, 1])
        if self.tracks and random.random() < 0.45:
            return tracked_hand(self.tracks, random, small=small)
        faces = [face for family in self.families for face in family]
        scripts = [face for face in faces if face.is_script]
        italics = [face for face in faces if face.is_slanted]
        chance = random.random()
        if chance < 0.2 and scripts:
            return traced(font_hand(random.choice(scripts), lower_case=random.random() < 0.6))
        if chance < 0.3 and italics:
            return traced(font_hand(random.choice(italics), lower_case=True))
        return cursive_hand(random, small=small)

    def anyone(self, random: Random) -> Hand:
        return self.block(random) if random.random() < 0.4 else self.cursive(random)
