import pytest

from solo_desktop.store.index.words import words_of


@pytest.mark.parametrize(
    "forms",
    [
        "migrate migrates migrated migrating migration migrations",
        "retry retries retried retrying",
        "choose chose chosen choosing",
        "stop stops stopped stopping",
        "class classes",
        "create creation created",
        "Rechnung Rechnungen",
        "Verbindung Verbindungen",
        "товар товары товарам товаров",
        "Café CAFE cafés",
        "Straße STRASSE",
    ],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    stems = words_of(forms).split()
    assert (len(stems), len(set(stems))) == (len(forms.split()), 1), stems


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Why did we do this?", ""),
        ("refreshToken", "refreshtoken refresh token"),
        ("refresh_token", "refreshtoken refresh token"),
        ("HTTPPool", "httppool http pool"),
        ("src/app.py", "src app py"),
        ("netty-4.1.46", "net 4v1v46"),
        ("修复login问题", "修复 login 问题"),
        ("在庫がマイナス", "在庫 が マイ イナ ナス"),
        ("人々、データ・ベース", "人々 デー ータ ベー ース"),
        ("हिन्दी खोज", "हिन्दी खोज"),
        ('"*" ^ ( \0', ""),
    ],
)
def test_text_is_cut_into_words(text, words):
    stems = words_of(text).split()
    assert [stem[:3] for stem in stems] == [word[:3] for word in words.split()]
    assert all(word.startswith(stem) for stem, word in zip(stems, words.split(), strict=True))
