"""The reports, as TeX and a real browser set them."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from handmade import HOSTILE, record, sgd

from checker import reports
from checker.cli.processes import check_files
from checker.cli.running import Request
from checker.reports.describe import Detail

SHIPPED = sorted((Path(__file__).parents[2] / "derivations").glob("[!_]*.py"))
EVERYTHING = Detail(certificates=True, plots=True)
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="needs pdflatex and pdftotext on the PATH",
)
needs_browser = pytest.mark.skipif(not BROWSER, reason="needs chromium or google-chrome on the PATH")

# The report allows no script, so a second page measures it in frames as wide as a phone and a desktop.
MEASURE = """<iframe src="report.html" width="375"></iframe><iframe src="report.html" width="1100"></iframe>
<script>
onload = async () => {
  const results = [];
  for (const {contentDocument: page} of document.querySelectorAll("iframe")) {
    page.querySelectorAll("details").forEach(details => details.open = true);
    const fonts = await page.fonts.load('1em "Checker Math"');
    const formulas = [...page.querySelectorAll("math")];
    results.push({
      fonts: fonts.length,
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      scrolled: [...page.querySelectorAll(".numbered > .display")]
        .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.closest("section").id),
      wrapped: [...page.querySelectorAll(".display > .formula span:has(> span)")].filter(part => {
        const [first, ...rest] = [...part.children].map(child => child.getBoundingClientRect());
        const room = part.closest(".display").clientWidth - part.closest(".formula").offsetWidth;
        return room > 100 && rest.some(box => box.top >= first.bottom);
      }).map(part => part.closest("section").id),
      raw: formulas.map(math => math.textContent).filter(text => /[\\\\^_]/.test(text)),
      formulas: formulas.filter(math => math.getBoundingClientRect().width > 0).length,
      plots: page.querySelectorAll("figure svg").length,
      text: page.querySelector("h1").textContent,
    });
  }
  document.body.textContent = "RESULT" + encodeURIComponent(JSON.stringify(results));
};
</script>"""


@pytest.fixture(scope="module")
def shipped():
    return check_files([str(path) for path in SHIPPED], Request(EVERYTHING), lambda progress: None)


def compile_tex(source, folder):
    """The text of the pages, and TeX's log."""
    (folder / "paper.tex").write_text(source, encoding="ascii")
    for _ in range(2):
        run = subprocess.run(
            ["pdflatex", "-interaction=nonstopmode", "paper.tex"],
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
        )
    assert run.returncode == 0, run.stdout[-2000:]
    pages = subprocess.run(
        ["pdftotext", "paper.pdf", "-"], cwd=folder, capture_output=True, text=True, check=True
    )
    return pages.stdout, run.stdout


def measure(files, folder):
    (folder / "report.html").write_text(reports.write("html", files), encoding="utf-8")
    (folder / "measure.html").write_text(MEASURE)
    flags = (
        "--headless --no-sandbox --disable-gpu --disable-background-networking --allow-file-access-from-files"
    )
    command = [
        BROWSER,
        *flags.split(),
        f"--user-data-dir={folder / 'profile'}",
        "--virtual-time-budget=20000",
        "--dump-dom",
    ]
    run = subprocess.run(
        [*command, (folder / "measure.html").as_uri()], capture_output=True, text=True, timeout=300
    )
    return json.loads(unquote(re.search('RESULT([^<"]+)<', run.stdout)[1]))


@needs_tex
def test_every_shipped_derivation_compiles_within_its_margins(shipped, tmp_path):
    text, log = compile_tex(reports.write("latex", shipped), tmp_path)
    assert [file.problem for file in shipped if file.problem] == []
    assert all(Path(file.path).name in "".join(text.split()) for file in shipped)
    assert not [width for width in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log) if float(width) > 3]
    assert "undefined references" not in log


@needs_tex
def test_an_authors_text_is_printed_by_tex_as_it_was_typed(tmp_path):
    text, _ = compile_tex(reports.write("latex", [record(sgd(HOSTILE + " é η 炼"), HOSTILE)]), tmp_path)
    assert "<script>alert(1)</script>[red]50%a_b&\\input{x}$x$" in "".join(text.split())


@needs_tex
def test_a_manuscript_cites_the_exported_equations_and_cannot_cite_a_failed_one(tmp_path):
    (tmp_path / "checked.tex").write_text(reports.write("equations", [record(sgd())]))
    paper = (
        r"\documentclass{article}\usepackage{amsmath,amssymb}\input{checked}\begin{document}%s\end{document}"
    )
    text, _ = compile_tex(
        paper % r"\checkedequation{summed}\checkedequation{norm identity} See \eqref{checked:norm identity}.",
        tmp_path,
    )
    assert "See (2)" in text
    with pytest.raises(AssertionError, match="No proved equation is named"):
        compile_tex(paper % r"\checkedequation{later}", tmp_path)


@needs_browser
def test_every_shipped_derivation_fits_a_phone_and_a_desktop(shipped, tmp_path):
    phone, desktop = measure(shipped, tmp_path)
    for page in phone, desktop:
        assert (page["fonts"], page["overflow"], page["raw"]) == (1, 0, [])
        assert page["formulas"] > 100
        assert page["plots"] >= 3
    assert desktop["scrolled"] == desktop["wrapped"] == []


@needs_browser
def test_a_broken_proof_fits_and_shows_its_authors_text(tmp_path):
    for page in measure([record(sgd(HOSTILE), HOSTILE, EVERYTHING)], tmp_path):
        assert (page["overflow"], page["scrolled"], page["raw"], page["text"]) == (0, [], [], HOSTILE)
