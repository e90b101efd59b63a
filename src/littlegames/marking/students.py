"""A mark for each student of a class: which of their files hold records, and how those fare."""

import filecmp
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from littlegames.classroom.students import Student, students_in
from littlegames.classroom.unpacking import File, holds_files
from littlegames.support.errors import cause_of

from .checking import Check, FileCheck
from .class_rules import ClassRules
from .recorded import Advance

# A program's source may well quote a record, so these are not even searched for one.
SOURCE_ENDINGS = {".java", ".class", ".jar", ".ctxt", ".bluej", ".py", ".pyc", ".ipynb"}
SOURCE_ENDINGS |= {".c", ".cpp", ".h", ".cs", ".go", ".js", ".kt", ".rs", ".ts"}
IS_SOURCE = "it is part of a program"


@dataclass(eq=False)
class Mark:
    """One student's result. Each of their files is either checked or passed over."""

    student: Student
    source: Path  # the teacher's folder, zip or file that the student's files came from
    check: Check
    passed_over: dict[str, str] = field(default_factory=dict)  # why, by the file's name

    @property
    def score(self) -> float | None:
        """The share of the records that pass, or None if there are none."""
        return self.check.passed / self.check.games if self.check.games else None

    def path_of(self, name: str) -> str:
        """A file's name, after that of the teacher's folder or zip if it came from one."""
        if not holds_files(self.source) or name == self.source.name:
            return str(self.source)
        return str(self.source / (self.student.name if self.student.from_site else "") / name)

    def work_out(self, advance: Advance) -> None:
        """Check all the student's records together, as the work of one program."""
        read: dict[str, Path] = {}
        for file in _without_containers(self.student.files):
            name = str(file.path)
            if not file.data:
                self.passed_over[name] = file.refused
            elif _is_source(file):
                self.passed_over[name] = IS_SOURCE
            elif why := self._read(name, file.data, read, advance):
                self.passed_over[name] = why
            else:
                read[name] = file.data
        self.check.conclude()

    def _read(self, name: str, data: Path, read: dict[str, Path], advance: Advance) -> str:
        """Check a file's records, or say why there are none to check."""
        file = FileCheck(name)
        try:
            for other_name, other in read.items():
                if filecmp.cmp(data, other, shallow=False):
                    return f"it is a copy of {other_name}"
            self.check.read(data, file, advance)
        except (OSError, ValueError) as error:
            file.unreadable = cause_of(error)
        if file.has_records:
            return ""
        # The lines of an essay are not failed games.
        self.check.files = [each for each in self.check.files if each is not file]
        return file.unreadable or file.failures[0].error


def marks_for(paths: Sequence[Path], rules: ClassRules, scratch: Path) -> list[Mark]:
    """A mark, not yet worked out, for everyone in the folders and zips, and for each other file."""
    loose = [path.absolute() for path in paths if not holds_files(path)]
    folder = os.path.commonpath([path.parent for path in loose]) if loose else ""
    marks = []
    for path in dict.fromkeys(paths):
        name = PurePosixPath(path.name)
        if not holds_files(path):
            own_name = path.absolute().relative_to(folder).with_suffix("").as_posix()
            students = [Student(own_name, files=[File(name, path)])]
        else:
            try:
                students = students_in(path, Path(mkdtemp(dir=scratch)))
            except (OSError, ValueError) as error:
                students = [Student(path.stem, files=[File(name, refused=cause_of(error))])]
        marks += [Mark(student, path, Check(rules)) for student in students]
    return marks


def is_stray(mark: Mark, marks: Sequence[Mark]) -> bool:
    """Whether it is only a file that lay among the students' work, such as the teacher's own."""
    student = mark.student
    if student.from_site or mark.check.files or not mark.check.done:
        return False
    if any(other.student.from_site for other in marks if other.source == mark.source):
        return True
    return all(len(file.path.parts) == 1 and _is_source(file) for file in student.files)


def _is_source(file: File) -> bool:
    return file.path.suffix.lower() in SOURCE_ENDINGS


def _without_containers(files: Sequence[File]) -> Iterator[File]:
    """Leave out folders, and zips whose members are listed too."""
    containers = {folder for file in files for folder in file.path.parents}
    return (file for file in files if (file.data or file.refused) and file.path not in containers)
