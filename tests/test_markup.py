import subprocess
import sys


def test_a_template_compiled_for_one_language_does_not_serve_the_other(tmp_path):
    template = tmp_path / "digit.j2"
    template.write_text("{{ 2|n }}", encoding="utf-8")
    script = f"""
from evenfall.render.markup import keep_compiled_templates, render
for lang in ("en", "fa"):
    keep_compiled_templates(lang)
assert [render({str(template)!r}, lang) for lang in ("en", "fa")] == ["2", "\\u06f2"]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
