import doctest
import inspect
import os
import re
import subprocess
import sys

import inarow


def test_the_page_runs_as_shown(root, scripts, tmp_path, monkeypatch):
    page = (root / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    for name, source in re.findall(r"```python\n# (\w+\.py)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    examples = doctest.DocTestParser().get_doctest(page.replace("\n```\n", "\n\n"), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 10 and not failed
    transcripts = re.findall(r"```console\n\$ (.*?)\n(.*?)```", page, re.DOTALL)
    assert transcripts
    path = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    for line, shown in transcripts:
        found = subprocess.run(line, shell=True, env=path, capture_output=True, text=True, check=True).stdout
        assert all(part.strip() in found for part in shown.split("...")), found


def test_everything_public_has_a_docstring():
    assert doctest.testmod(inarow) == (0, 2)
    for item in (getattr(inarow, name) for name in inarow.__all__):
        members = [member for name, member in vars(item).items() if name[0] != "_"] if inspect.isclass(item) else []
        assert all(inspect.getdoc(each) for each in [item, *members]), item


def test_the_stubs_match_the_module(tmp_path):
    done = subprocess.run([sys.executable, "-m", "mypy.stubtest", "inarow._native"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()
