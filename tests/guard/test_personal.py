import pytest

from byleave.guard.personal import mask_personal


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ask <a.user+ci@example.co.uk>.", "Ask <[e-mail]>."),
        ("пошта: користувач@приклад.укр", "пошта: [e-mail]"),
        ("+380 67 123 45 67, or +1 (415) 555-0132.", "[phone], or [phone]."),
        ("(+380671234567)", "([phone])"),
        ("(067) 123-45-67 або 0671234567", "[phone] або [phone]"),
        ("415-555-0132 3 times", "[phone] 3 times"),
        ("phone: 5550132", "phone: [phone]"),
        ("4111 1111 1111 1111 12/29", "[card] 12/29"),
        ("paid by 5555555555554444 and 3782-822463-10005", "paid by [card] and [card]"),
        ("to DE89 3704 0044 0532 0130 00 by May", "to [IBAN] by May"),
        ("UA213223130000026007233566001.", "[IBAN]."),
        ("ІПН 3184710691", "ІПН [tax number]"),
        ("tax number: 3184710691", "tax number: [tax number]"),
        ("видано КВ 123456", "видано [passport]"),
        ("passport FA123456, паспорт № 001234567", "passport [passport], паспорт № [passport]"),
    ],
)
def test_personal_data_is_masked(text, masked):
    assert mask_personal(text) == masked
    assert mask_personal(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "commit 4111111111111111 and de89370400440532013000aa4111111111111111",
        "at 1735689600, 1735689600123 and 2026-12-25 10:08:47 +0200",
        "2026-12-25T10:08:47.123456+00:00 20261225100847",
        "3.12.1, 10.0.19045.3803, v2.1.0+20261225100, 192.168.100.200",
        "BUG-4111111111111111, AB-123456, #0671234567, CVE-2024-123456",
        "1,234,567 bugs, 3184710691 bytes, 123456789 rows, +120 -45, 100 200 3000",
        "git@example.com:team/app.git ssh://deploy@example.com/app deploy@example.com:/srv",
        "icon@2x.png, react@18.2.0, actions/checkout@v4, @types/node",
        "4111 1111 1111 1112, DE00 3704 0044 0532 0130 00, ІПН 3184710692",
        "0.4111111111111111 and +37.7749295123",
        "@@ -1200,100 +1200,104 @@",
    ],
)
def test_what_only_looks_like_it_survives(text):
    assert mask_personal(text) == text
