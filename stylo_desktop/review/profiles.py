"""Target voices, saved for the next job."""

import json
import re
from pathlib import Path
from typing import Any

from stylo_desktop.analysis.target import Profile
from stylo_desktop.core.atomic import PRIVATE_FILE, write_atomically
from stylo_desktop.core.errors import StyloError
from stylo_desktop.core.paths import user_data
from stylo_desktop.features.habits.counts import COLUMN, IS_CHOICE
from stylo_desktop.review.versioned import DamagedError, NewerError, expect, versioned

PROFILE_SUFFIX = ".stylo-voice"
FORMAT = "stylo-voice"
VERSION = 1
_FEWEST_WORDS_FOR_STYLE = 1000  # the common words of a shorter text could be worked out from its style vector


def profile_fields(profile: Profile) -> dict[str, Any]:
    style = profile.style if profile.words >= _FEWEST_WORDS_FOR_STYLE else ()
    return {
        "name": profile.name,
        "words": profile.words,
        "habits": profile.habits,
        "style": style,
        "space": profile.space,
    }


def profile_of_fields(stored: dict[str, Any]) -> Profile:
    """Call it within `versioned`."""
    habits = {name: (expect(float, hits), expect(float, base)) for name, (hits, base) in stored["habits"].items()}
    if any(hits > base for name, (hits, base) in habits.items() if name in COLUMN and IS_CHOICE[COLUMN[name]]):
        raise DamagedError
    style = tuple(map(float, stored["style"]))
    if not all(abs(value) <= 1 for value in style):
        raise DamagedError
    name, words = expect(str, stored["name"]), int(expect(float, stored["words"]))
    return Profile(name, words, habits, style, expect(str, stored["space"]))


def save_profile(profile: Profile, path: Path | None = None) -> Path:
    """Save to a path, or else under a name of its own in the user's folder, where it replaces no other."""
    content = json.dumps({"format": FORMAT, "version": VERSION, **profile_fields(profile)}).encode()
    if path is None:
        stem = re.sub(r"[^\w\-() ]+", " ", profile.name)[:60].strip() or "Voice"
        path, number = user_data("profiles", stem + PROFILE_SUFFIX), 1
        while path.exists() and path.read_bytes() != content:
            number += 1
            path = path.with_name(f"{stem} {number}{PROFILE_SUFFIX}")
    write_atomically(path, content, PRIVATE_FILE)
    return path


def load_profile(path: Path) -> Profile:
    try:
        with versioned(path.read_bytes(), FORMAT, VERSION) as stored:
            return profile_of_fields(stored)
    except DamagedError:
        raise StyloError(f"{path}: this is not a voice profile, or it is damaged") from None
    except NewerError:
        raise StyloError(f"{path}: this profile is from a newer release; update Stylo Desktop to open it") from None


def saved_profiles() -> list[Path]:
    return sorted(user_data("profiles").glob(f"*{PROFILE_SUFFIX}"), key=lambda path: path.name.casefold())
