"""MkDocs hooks that bring the README, the two answers and the like into the manual's site.

The pages link to those files by their paths in the repository, so that they work as plain files.
Here each such file gets a page, and the links are pointed at it. Any other link that leaves docs/
is left as it is, and so fails the strict build.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
ANSWERS = "src/littlegames/answers"
# Each file or folder from outside docs/, and its name in the site.
BROUGHT_IN = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
    f"{ANSWERS}/silly": "silly-answer.md",
    f"{ANSWERS}/mindreader": "mindreader-answer.md",
    f"{ANSWERS}/mindreader/EXTRA-CREDIT.md": "extra-credit-answer.md",
    f"{ANSWERS}/mindreader/win.png": "images/win.png",
}
LINK_TARGET = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for path, name in BROUGHT_IN.items():
        source = ROOT / path
        content = answer_as_page(source) if source.is_dir() else source.read_bytes()
        files.append(File.generated(config, name, content=content))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    name = page.file.src_uri
    paths = {name: path for path, name in BROUGHT_IN.items()}
    folder_in_repository = posixpath.dirname(paths.get(name, f"docs/{name}"))

    def in_the_site(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(folder_in_repository, link[0]))
        target = BROUGHT_IN.get(path) or posixpath.relpath(path, "docs")
        return posixpath.relpath(target, posixpath.dirname(name) or ".")

    return LINK_TARGET.sub(in_the_site, markdown)


def answer_as_page(folder: Path) -> str:
    """An answer's note, and then its code in the order in which the note says to read it."""
    note = (folder / "README.txt").read_text("utf-8")
    title = note.splitlines()[0]
    parts = [
        f"# The answer: {title}",
        f"These files are in `{ANSWERS}/{folder.name}/`. In the zip that `handin` writes,"
        " `$username` and `$package` are filled in.",
        f"```text\n{note}```",
    ]
    for name in re.findall(r"^\d+\. (\S+\.py)", note, re.MULTILINE):
        parts += [f"## {name}", f"```python\n{(folder / name).read_text('utf-8')}```"]
    return "\n\n".join(parts)
