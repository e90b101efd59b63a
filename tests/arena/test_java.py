"""A Java bot runs here whenever plain `javac` and `java` would run it."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from littlegames.arena.java_source import main_classes

needs_java = pytest.mark.skipif(
    not (shutil.which("javac") or os.environ.get("CI")), reason="needs a JDK"
)
# The body of a main method that plays the first legal card. Its second line is the file's third.
PLAY = """
    var in = new java.util.Scanner(System.in);
    %s
    while (in.hasNextLine()) {
        String[] words = in.nextLine().split(" ");
        if (words[0].equals("legal")) System.out.println(words[1]);
    }
"""


def main(first=""):
    return f"public static void main(String[] args) {{{PLAY % first}}}"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


@pytest.fixture
def fault_of(cli):
    """Play a game, and return what went wrong, or "" if nothing did."""

    def play(player):
        words = "simulate mindreader --seed 1 --workers 1 --games 2 --json --players"
        status, _, err = cli(*words.split(), player, "easy")
        assert status == 0 or err
        return err.replace(f"{Path.cwd()}{os.sep}", "") if status else ""

    return play


@pytest.fixture
def java_25(monkeypatch):
    """Put Java 25 first on the PATH. JAVA_25_HOME names its folder, as .ci/run does."""
    if not (os.environ.get("JAVA_25_HOME") or os.environ.get("CI")):
        pytest.skip("needs Java 25, in the folder that JAVA_25_HOME names")
    monkeypatch.setenv("PATH", str(Path(os.environ["JAVA_25_HOME"], "bin")), prepend=os.pathsep)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("class A { public static void main(String[] a) {} }", ["A"]),
        ("class A { void main() {} void main(final String... a) {} } class B {}", ["A"]),
        ("enum A { X; void main() {} } record B(int x) { void main(String a[]) {} }", ["A", "B"]),
        ("class A { static class B { static void main(String[] a) {} } }", ["B"]),
        ("class A { Object o = A.class; void f() { new A() { void main() {} }; } }", []),
        ("class A { void main(int x) {} void main(String[] a, int b) {} }", []),
        ('class A { /* void main() {} */ String s = "void main() {"; } // void main()', []),
        ('class A { String s = """\n\\""" } """; char c = \'}\'; void main() {} }', ["A"]),
        ("record Odds(int n) {} void main() {}", ["Stem"]),
        ("class Draft { void main() { if (", ["Draft"]),
        ("} } class /* void main()", []),
    ],
)
def test_the_classes_with_a_main_are_found_by_reading(code, names):
    assert main_classes(code, "Stem") == names


def test_java_25_runs_a_file_with_no_class_under_any_name(fault_of, java_25):
    compact = "record Odds(int n) {} void main() {" + PLAY % "Aid.take(List.of(new Odds(1)));" + "}"
    aid = "class Aid { static void take(Object o) {} }"
    write({"Bot (1).java": compact, "Aid.java": aid, "Draft.java": "void main() { oops"})
    assert fault_of("Bot (1).java") == ""
    write({"Lost.java": "\nvoid main() {" + PLAY % "List.of().get(0);" + "}"})
    assert "(Lost.java, line 4)" in fault_of("Lost.java")


@needs_java
def test_an_older_java_says_what_a_file_with_no_class_needs(fault_of):
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    if int(version.split()[1].partition(".")[0]) >= 25:
        pytest.skip("needs a Java before 25 on the PATH")
    write({"Compact.java": "void main() {}"})
    assert "a main method outside any class needs Java 25" in fault_of("Compact.java")


@needs_java
def test_a_helper_may_be_a_class_file_but_its_source_comes_first(fault_of):
    write({"Kit.java": f"class Kit {{ {main('Aid.fresh();')} }}"})
    write({"Aid.java": "class Aid { static void fresh() { throw new Error(); } }"})
    subprocess.run(["javac", "Kit.java"], check=True)
    Path("Kit.java").unlink()
    write({"Aid.java": "class Aid { static void fresh() {} }"})
    os.utime("Aid.class", (2**32, 2**32))
    write({"Bot.java": "class Bot extends Kit { Aid aid; }"})
    assert fault_of("Bot.java") == ""


@needs_java
def test_drafts_are_not_compiled_though_the_bot_has_words_that_name_them(fault_of):
    uses = "Object Draft = new Random(), card = new Card(), aid = new Aid();"
    write(
        {
            "Bot.java": f"import java.util.*; class Bot {{ static class Card {{}} {main(uses)} }}",
            "Helpers.java": "\ufeffclass Aid {}",
            "Draft.java": "class Draft { oops",
            "Card.java": "class Card { oops",
            "Old.java": "class Bot { oops } class Random {",
            "module-info.java": "module homework {}",
        }
    )
    assert fault_of("Bot.java") == ""


@needs_java
def test_the_class_that_is_named_plays(fault_of):
    spar = f"public class Spar {{ {main('System.exit(7);')} static class Mine {{ {main()} }} }}"
    write({"Spar.java": spar})
    assert fault_of("Spar.java:Mine") == ""
    assert "has no class Yours; it has Spar" in fault_of("Spar.java:Yours")


@needs_java
def test_the_teachers_locale_and_java_options_change_nothing(fault_of, monkeypatch):
    reads = 'new java.util.Scanner("0.25").nextDouble();'
    write({"José/Bot.java": f"class Bot {{ {main(reads)} }}"})
    subprocess.run(["javac", "-d", "..", "Bot.java"], cwd="José", check=True)
    with zipfile.ZipFile("José/bot.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Bot\n")
        jar.write("Bot.class")
    monkeypatch.setenv("LC_ALL", "de_DE.ISO-8859-1")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language.format=de -XX:+UseG1GC")
    for name in ("_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"):
        monkeypatch.setenv(name, "--no-such-option")
    assert (fault_of("José/Bot.java"), fault_of("José/bot.jar")) == ("", "")
