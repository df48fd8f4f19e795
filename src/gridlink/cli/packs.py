"""Commands on many levels: pack, shapes, check and survey."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridlink.cli.options import (
    AsJson,
    Encoding,
    Gravity,
    MaxTurns,
    Outside,
    checked_svg_name,
    output_option,
    rule_changes,
)
from gridlink.cli.output import counted, note, print_json
from gridlink.cli.progress import progress_bar
from gridlink.grid.printable import printable

if TYPE_CHECKING:
    from gridlink.packs.checking import Finding
    from gridlink.packs.dealing import DealtLevel
    from gridlink.packs.stages import Order

app = typer.Typer()

CHECK_STEPS = 500_000_000
SURVEY_STEPS = 20_000_000
LEVELS_FAILED = 1

WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, metavar="N", help="The cores to use. By default all.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
]
Steps = Annotated[
    int, typer.Option(min=0, help="Search steps for each board, before it counts as undecided.")
]
FixedSeed = Annotated[int, typer.Option(help="The same seed gives the same result.")]

_STATUS_WORDS = {
    "solvable": "solvable",
    "unsolvable": "unsolvable",
    "unknown": "undecided",
    "wrong_solution": "wrong solution",
    "out_of_band": "solvable but out of band",
}


def _show_schema(wanted: bool) -> None:
    if wanted:
        from gridlink.packs.levels import schema_text

        print(schema_text(), end="")
        raise typer.Exit


@app.command()
def pack(
    recipe_file: Annotated[Path, typer.Argument(metavar="RECIPE", help="A TOML recipe.")],
    output: Annotated[
        Path | None,
        output_option(
            "--output", "-o", help="A .jsonl or .json file. By default the recipe's name, with .jsonl."
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Use this seed, not the recipe's.")] = None,
    ratings: Annotated[
        bool | None,
        typer.Option("--ratings/--no-ratings", help="Rate the levels or not, whatever the recipe says."),
    ] = None,
    plot: Annotated[
        Path | None,
        output_option(callback=checked_svg_name, help="Draw the difficulty asked for and measured, as SVG."),
    ] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    schema: Annotated[
        bool,
        typer.Option("--schema", callback=_show_schema, is_eager=True, help="Print a level's JSON Schema."),
    ] = False,
) -> None:
    """Make a pack of solvable levels from a recipe."""
    from gridlink.files.writing import write_atomically
    from gridlink.packs.destinations import check_destination
    from gridlink.packs.making import MissedBandsError, make_pack
    from gridlink.packs.plot import Plot
    from gridlink.packs.recipes import load_recipe
    from gridlink.packs.workers import Workers

    recipe = load_recipe(recipe_file).overridden(seed=seed, rated=ratings)
    output, curves = output or recipe_file.with_suffix(".jsonl"), Plot(recipe)
    if plot:
        check_destination(plot, recipe.files)

    def watch(order: "Order", dealt: "DealtLevel") -> None:
        if dealt.miss:
            outcome = (
                "took the nearest deal" if order.nearest else "no deal was found in the band; the nearest"
            )
            note(f"{order.place}: {outcome}: {dealt.miss}")
        if plot:
            curves.add(order, dealt)

    def draw() -> None:
        if plot:
            write_atomically(plot, curves.as_svg())

    try:
        with progress_bar("Dealing", recipe.count) as advance:
            resumed = make_pack(recipe, output, Workers(workers, scheduler, note), advance, watch)
    except MissedBandsError:
        draw()  # it shows where the recipe asks for too much
        raise
    draw()
    note(
        f"wrote {counted(recipe.count, 'level')} to {output}"
        + (f", resuming after {resumed} made earlier" if resumed else "")
    )


@app.command()
def shapes(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Draw these; by default, list all.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the shapes that `deal --shape` and recipes know by name."""
    from gridlink.grid.shapes import SHAPES, named_shape

    for name, heights in [(name, named_shape(name)) for name in names or SHAPES]:
        if as_json:
            print_json({"name": name, "heights": heights.tolist()})
            continue
        size = "{}x{}".format(*heights.shape)
        print(f"{name:<10} {size:>5} {heights.sum():>3} tiles" + ", with stacks" * int(heights.max() > 1))
        if names:
            print(*(" ".join(str(height or ".") for height in row) for row in heights), "", sep="\n")


@app.command()
def check(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Packs, board files or folders; - for standard input."),
    ],
    fix: Annotated[
        Path | None,
        output_option(help="Write all the levels here, with those that fail reshuffled."),
    ] = None,
    max_turns: MaxTurns = None,
    outside: Outside = None,
    gravity: Gravity = None,
    encoding: Encoding = None,
    max_steps: Steps = CHECK_STEPS,
    seed: FixedSeed = 0,
    workers: WorkerCount = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each level that fails.")
    ] = False,
) -> None:
    """List the levels that cannot be won or are undecided, and exit 1 if there are any."""
    from gridlink.packs.checking import Check, check_levels
    from gridlink.packs.sources import level_files
    from gridlink.packs.workers import Workers

    settings = Check(max_steps, rule_changes(max_turns, outside, gravity), fix, seed, encoding)

    def report(finding: "Finding") -> None:
        if as_json:
            print_json(finding._asdict())
        else:
            print(printable(_sentence(finding)))

    with (
        level_files(paths, passed_over=lambda path: note(f"passing over {path}: not a level file")) as files,
        progress_bar("Checking", sum(file.path.stat().st_size for file in files)) as advance,
    ):
        statuses, wrote_fix = check_levels(files, settings, Workers(workers), report, advance)
    if fix is not None:
        note(f"wrote {fix}" if wrote_fix else f"did not write {fix}: no level could be mended")
    if not as_json:
        counts = ", ".join(f"{statuses[key]} {word}" for key, word in _STATUS_WORDS.items() if statuses[key])
        print(f"{statuses.total()} checked: {counts}")
    if statuses["solvable"] + statuses["out_of_band"] < statuses.total():
        raise typer.Exit(LEVELS_FAILED)


def _sentence(finding: "Finding") -> str:
    repair = f" [{finding.repair}]" if finding.repair else ""
    return f"{finding.file}, level {finding.level}: {_STATUS_WORDS[finding.status]}: {finding.reason}{repair}"


@app.command()
def survey(
    sizes: Annotated[list[str], typer.Argument(metavar="SIZE...", help="Rows x columns, such as 8x18.")],
    boards: Annotated[int, typer.Option(min=1, help="Shuffles of each size.")] = 10_000,
    copies: Annotated[int, typer.Option(help="Tiles of each kind.")] = 4,
    ice: Annotated[int, typer.Option(min=0, help="Tiles under ice.")] = 0,
    stones: Annotated[int, typer.Option(min=0, help="Stones, in place of tiles.")] = 0,
    stacks: Annotated[int, typer.Option(min=0, help="Cells in the middle that have a second tile.")] = 0,
    max_turns: MaxTurns = None,
    outside: Outside = None,
    gravity: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A gravity, or several in turn as down,left. Repeat it to compare."
        ),
    ] = None,
    max_steps: Steps = SURVEY_STEPS,
    seed: FixedSeed = 0,
    csv: Annotated[Path | None, output_option(help="Also save the table as CSV.")] = None,
    plot: Annotated[
        Path | None, output_option(callback=checked_svg_name, help="Also draw it as SVG.")
    ] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Measure the share of plain shuffles that can be won."""
    from gridlink.files.writing import write_atomically
    from gridlink.link.rules import Rules
    from gridlink.packs.destinations import check_destination
    from gridlink.packs.shuffles import Case
    from gridlink.packs.sizes import size_from
    from gridlink.packs.survey import Survey, run_survey
    from gridlink.packs.survey_report import as_csv, as_svg, as_table, record_of
    from gridlink.packs.workers import Workers

    for path in csv, plot:
        if path is not None:
            check_destination(path)
    rule_sets = [Rules(**rule_changes(max_turns, outside, name)) for name in gravity or ["none"]]
    cases = [
        Case(*size_from(size), copies, rules, ice, stones, stacks) for size in sizes for rules in rule_sets
    ]
    with progress_bar("Solving", boards * len(cases)) as advance:
        tallies = run_survey(
            Survey(cases, boards, max_steps, seed), Workers(workers, scheduler, note), advance
        )
    try:
        if csv is not None:
            write_atomically(csv, as_csv(tallies))
        if plot is not None:
            write_atomically(plot, as_svg(tallies))
    finally:
        # The figures may have taken hours, so they are printed even if they cannot be saved.
        if as_json:
            for tally in tallies:
                print_json(record_of(tally))
        else:
            print(as_table(tallies))
