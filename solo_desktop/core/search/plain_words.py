"""Words that say little about a subject. A small project has too few records to show that."""

from functools import cache

from solo_desktop.store.index.stems import stem_of
from solo_desktop.store.index.words import is_unspaced

_EVERYDAY = """
    add allow already always another around ask back bad better big break call case change check
    clear code come commit continue correct create current day different do done drop edit else end
    error even every example explain fail file find first fine finish fix function get give go good
    great happen help idea implement instead issue keep know last later like line list little long
    look lot make many maybe mean move name need never new next number off ok okay old once one open
    out over part place possible problem project put read ready really remove right run say second
    see seem set short should show simple small start step stop support sure take task tell test
    thank thing think three through time today todo try two under up update use want way well work
    write wrong yes bug without before while
"""
# The index leaves out only English function words, since some of these are words in English too.
_OTHER_LANGUAGES = """
    aber als auch auf aus bei bitte das dass dem den der des die diese ein eine einen einer es fur
    gibt haben hat ich im ist kann kein keine mit nach nicht noch oder sich sie sind um und uns von
    warum welche werden wie wieder wir wird wo wurde zu zum zur
    au avec ce dans de des du elle en entre est et il je la le les moi ne nous par pas pour pourquoi
    que qui sur un une como con cual del el las lo los para por porque se una uma nao che di per
    что как это для или почему где мы на не по из за
    什么 为什 怎么 如何 这个 那个 我们 一下 一个 可以 是否 有没 没有 已经 现在 帮我 看看 问题
    代码 添加 功能 修复 追加 修正 問題
"""
_CHINESE_PARTICLES = frozenset("的了吗呢吧是")


def is_plain(stem: str) -> bool:
    if stem.isascii():
        return stem in _plain_stems() or (stem.isdigit() and len(stem) < 3)
    # Japanese writes its particles and endings in hiragana, and single characters are ambiguous.
    is_grammar = is_unspaced(stem) and (len(stem) == 1 or "\u3041" <= stem[0] <= "\u3096")
    return is_grammar or not _CHINESE_PARTICLES.isdisjoint(stem) or stem in _plain_stems()


@cache
def _plain_stems() -> frozenset[str]:
    return frozenset(map(stem_of, (_EVERYDAY + _OTHER_LANGUAGES).split()))
