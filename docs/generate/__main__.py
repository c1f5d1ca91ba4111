"""Write docs/api.md and docs/commands.md from the code: python docs/generate, or make reference."""

from api_page import api_page
from commands_page import commands_page
from definitions import ROOT

if __name__ == "__main__":
    for name, text in {"api.md": api_page(), "commands.md": commands_page()}.items():
        (ROOT / "docs" / name).write_text(text, encoding="utf-8", newline="\n")
