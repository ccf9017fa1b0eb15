"""Reducing the forms of a word to one stem, such as `migrat` for migrate and migrations.

SQLite's Porter stemmer cannot be called from Python, where the ranking needs the same stems. This
one takes endings off and adds none, so a stem can also be looked for inside other words.
"""

from collections.abc import Mapping

# Each ending, with the fewest letters that must be left. At most one of each group is taken off.
_PLURALS = {"ss": None, "us": None, "is": None, "s": 3}
_VERB_FORMS = {"eed": None, "ing": 3, "ed": 3, "ly": 4}
_LAST_VOWELS = {"ie": 3, "e": 3, "y": 3, "i": 3}
_DERIVATIONS = {
    **dict.fromkeys(("ion", "er", "en", "ung", "ment", "ness", "abl", "iz"), 4),
    **dict.fromkeys(("at", "or", "al", "ur", "iv", "it", "ant", "ent", "anc", "enc"), 5),
}
# Russian's case endings are made of these.
_CYRILLIC_ENDINGS = "аеиоуыьэюявмх"
_IRREGULAR_FORMS = """
    begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
    child/children choose/chose/chosen/choice/choices decide/decision/decisions draw/drew/drawn
    fail/failure/failures fall/fell find/found forget/forgot/forgotten freeze/froze/frozen
    give/gave/given grow/grew/grown hang/hung hide/hid/hidden hold/held index/indices keep/kept
    know/knew/known lose/lost make/made mean/meant pay/paid run/ran say/said see/saw/seen send/sent
    show/shown spend/spent take/took/taken tell/told think/thought throw/threw/thrown
    try/tried/tries use/used/using write/wrote/written
"""
_IRREGULAR = {
    form: forms.split("/")[0] for forms in _IRREGULAR_FORMS.split() for form in forms.split("/")
}


def stem_of(word: str) -> str:
    """`word` is folded. Endings of English count, and the commonest of German and Russian."""
    word = _IRREGULAR.get(word, word)
    if not word.isascii():
        return word[:4] + word[4:].rstrip(_CYRILLIC_ENDINGS)
    if not word.isalpha():
        return word
    for endings in (_PLURALS, _VERB_FORMS, _LAST_VOWELS):
        word = _without(word, endings)
    while (shorter := _without(word, _DERIVATIONS)) != word:
        word = shorter
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def _without(word: str, endings: Mapping[str, int | None]) -> str:
    """An ending with no number only keeps a shorter one on, as `ss` keeps the `s` of class."""
    if not word.endswith(tuple(endings)):
        return word
    ending = next(filter(word.endswith, endings))
    rest, fewest = word.removesuffix(ending), endings[ending]
    return rest if fewest is not None and len(rest) >= fewest else word
