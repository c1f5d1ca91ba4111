import pytest

from apigym.agents.models.loops import loops

PARAGRAPH = " ".join(f"{first}{second}" for first in "abcdefgh" for second in "stuvwxyz") + "\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Here:\n" + "print(result)\n" * 40, True),
        ("Here:\n" + PARAGRAPH * 4, True),
        ("".join(f"plane_{n} = photo[:, :, {n}]\n" for n in range(99)), True),
        ("".join(f"# A copy of img{'_copy' * n}\nimg{'_copy' * n}_copy = np.array([1, 2])\n" for n in range(12)), True),
        ("", False),
        ("print(result)\n" * 5, False),
        (PARAGRAPH * 3, False),
        (str([[n / 7 for n in range(9)]] * 3), False),
        (str(list(range(300))), False),
        ("print(result)\n" * 40 + "Done.", False),
    ],
    ids=range(10),
)
def test_what_is_a_loop(text, expected):
    assert loops(text) is expected
