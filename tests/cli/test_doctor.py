"""`balda-vision doctor`."""

from types import SimpleNamespace

import pytest

from balda_vision.cli.commands import doctor
from solver.kernel import is_compiled
from tests.cli.conftest import fake_program


def healths(result):
    return {name: part["health"] for name, part in result.record["parts"].items()}


def test_a_whole_install_is_well(run):
    result = run("doctor", "--json")
    assert result.code == 0
    assert {healths(result)[part] for part in ("dictionary", "reader", "tesseract")} == {"ok"}
    assert (healths(result)["engine"] == "ok") == is_compiled()


def test_a_missing_program_gets_the_command_that_adds_it(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("doctor")
    (line,) = (line for line in result.out.splitlines() if line.startswith("! Tesseract"))
    assert "install tesseract" in line
    assert result.code == 0


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("kill -SEGV $$", "crashed with code -11"),
        ("echo 'error while loading shared libraries: liblept.so.5' >&2; exit 127", "liblept.so.5"),
        (r"printf 'left\ttop\twidth\theight\tconf\ttext\n0\t0\t1\t1\t-1\t\n' > $2.tsv", "misread"),
    ],
)
def test_a_tesseract_that_cannot_read_is_broken(run, monkeypatch, script, cause):
    fake_program(monkeypatch, "tesseract", script)
    result = run("doctor", "--json")
    assert (result.code, healths(result)["tesseract"]) == (4, "broken")
    assert cause in result.record["parts"]["tesseract"]["detail"]


def test_a_spoilt_word_list_is_broken(run, config_folder):
    config_folder.mkdir()
    (config_folder / "added.txt").write_text("кот\nп3с\n", encoding="utf-8")
    result = run("doctor", "--json")
    assert (result.code, healths(result)["saved_words"]) == (4, "broken")
    assert "Line 2" in result.record["parts"]["saved_words"]["detail"]


def test_the_windows_remedy_installs_a_compiler_and_not_only_its_installer(monkeypatch):
    monkeypatch.setattr(doctor, "is_compiled", lambda: False)
    monkeypatch.setattr(doctor, "sys", SimpleNamespace(platform="win32"))
    assert "--add Microsoft.VisualStudio.Workload.VCTools" in str(doctor._engine().detail)
