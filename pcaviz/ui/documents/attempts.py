"""Remembers a student's place and answers in the preferences, and never in the lesson's file."""

import json
import math
from contextlib import suppress
from typing import Any

from pcaviz.lessons.lesson import Lesson
from pcaviz.ui.documents.preferences import Preferences
from pcaviz.workspace.attempt import Answer, Attempt
from pcaviz.workspace.snapshot import Snapshot

KEY = "attempts"
MOST_LESSONS = 30  # those that were read longest ago are forgotten


def recalled_attempt(preferences: Preferences, now: Snapshot) -> Attempt:
    """Return the stored attempt at a snapshot's lesson, or else a new one."""
    with suppress(LookupError, TypeError, ValueError):  # there is none, or it is damaged
        position, answers = _stored(preferences)[_key_of(now)]
        attempt = Attempt(int(position))
        for place, chosen, guess in answers:
            attempt.answers[place] = Answer(chosen, tuple(map(float, guess)))
        if _fits(attempt, now.lesson):
            return attempt
    return Attempt()


def remember_attempt(preferences: Preferences, now: Snapshot) -> None:
    """Store a snapshot's attempt, if it has one and its lesson is in a file."""
    attempt, key = now.attempt, _key_of(now)
    if attempt and key:
        stored = _stored(preferences)
        stored.pop(key, None)
        answers = [(place, one.chosen, one.guess) for place, one in attempt.answers.items()]
        stored[key] = attempt.position, answers
        preferences.put(KEY, json.dumps(dict(list(stored.items())[-MOST_LESSONS:])))


def _key_of(now: Snapshot) -> str:
    """Return the digest of the lesson's file, or "" if its scenes are not those of a file.

    It is the same in every language, and any change to the file gives another. So old answers
    never meet new questions.
    """
    return now.file.digest if now.scenes_are_saved else ""


def _stored(preferences: Preferences) -> dict[str, Any]:
    """Return what is stored for each lesson, the latest last."""
    with suppress(TypeError, ValueError):
        return dict(json.loads(preferences.get(KEY)))
    return {}


def _fits(attempt: Attempt, lesson: Lesson) -> bool:
    """Tell whether a lesson has an attempt's place, and a question for each of its answers."""
    for place, answer in attempt.answers.items():
        question = lesson[place].question
        if not question or answer.chosen not in (None, *range(len(question.choices))):
            return False
        if not all(map(math.isfinite, answer.guess)):
            return False
    return 0 <= attempt.position <= len(lesson)
