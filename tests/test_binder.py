"""What binder/ asks for. `.ci/install-check` carries its steps out in a clean environment."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from evenfall.site import HOME

from .browser.jupyter import MYBINDER

ROOT = Path(__file__).parents[1]
BINDER = ROOT / "binder"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def lines(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1] not in ("", "#")]


def test_binder_installs_the_package_in_place_at_the_locked_versions_on_a_supported_python():
    assert {"-c ../requirements.lock", "-e ."} <= set(lines(BINDER / "requirements.txt"))
    [runtime] = lines(BINDER / "runtime.txt")
    assert runtime.removeprefix("python-") in SpecifierSet(PROJECT["requires-python"])


def test_the_lock_pins_every_dependency_in_a_form_that_pip_takes_as_a_constraint():
    locked = list(map(Requirement, lines(ROOT / "requirements.lock")))
    assert all(not pin.extras and str(pin.specifier).startswith("==") for pin in locked)
    needed = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    assert needed <= {canonicalize_name(pin.name) for pin in locked}


def test_post_build_adds_our_template_and_settings_to_those_of_the_image(tmp_path):
    file = tmp_path / "etc/jupyter/jupyter_server_config.json"
    file.parent.mkdir(parents=True)
    file.write_text('{"ServerApp": {"trust_xheaders": true}}')
    subprocess.run([sys.executable, BINDER / "postBuild", tmp_path], check=True)

    settings = json.loads(file.read_text())
    assert settings["ServerApp"]["trust_xheaders"]
    assert settings["ServerApp"]["tornado_settings"]["websocket_max_message_size"] > 10 * 2**20
    assert settings["LabApp"]["default_url"] == f"/voila/render/{HOME}"
    template = settings["VoilaConfiguration"]["template"]
    assert (tmp_path / "share/jupyter/voila/templates" / template / "index.html.j2").is_file()


def test_our_settings_merged_with_mybinders_leave_its_culling_as_it_is(tmp_path):
    ours, host = tmp_path / "env/etc/jupyter", tmp_path / "host"
    subprocess.run([sys.executable, BINDER / "postBuild", tmp_path / "env"], check=True)
    host.mkdir()
    (host / "jupyter_server_config.json").write_text(json.dumps(MYBINDER))
    # The environment's settings come before the system's.
    paths = {"JUPYTER_CONFIG_PATH": f"{ours}{os.pathsep}{host}"}
    command = [sys.executable, "-m", "jupyter_server", "--show-config-json"]
    merged = json.loads(subprocess.check_output(command, env=os.environ | paths))
    assert merged["VoilaConfiguration"]["template"] == "evenfall"
    assert merged["MappingKernelManager"] == MYBINDER["MappingKernelManager"]
