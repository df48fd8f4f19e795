"""What is JavaScript's own: loading, memory, cancelling, and values that Python does not have."""

import gridlink as gl


def test_it_loads_from_bytes_a_path_a_url_or_a_function(node):
    script = """
        const { readFileSync } = await import("node:fs");
        const bytes = readFileSync("gridlink.wasm");
        const sources = [
            bytes,
            new Uint8Array(bytes).buffer,
            "gridlink.wasm",
            new URL("gridlink.wasm", import.meta.url),
            `data:application/wasm;base64,${bytes.toString("base64")}`,
            (imports) => WebAssembly.instantiate(bytes, imports),
            (imports) => new WebAssembly.Instance(new WebAssembly.Module(bytes), imports),
        ];
        const engines = await Promise.all(sources.map((source) => gridlink.load(source)));
        const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
        for (const source of ["missing.wasm", bytes.subarray(0, 999), emptyModule, 5, null]) {
            await assert.rejects(gridlink.load(source), { code: "cannot_load" });
        }
        return engines.map((other) => other.solve(gl.board([[1, 1]])).status);
    """
    assert node(script) == ["solvable"] * 7


def test_a_million_dropped_boards_leave_memory_flat(node):
    script = """
        const { board, solution } = gl.deal({ rows: 4, cols: 6, seed: 1 });
        const { grid } = board.toJSON();
        function sizesAfter(count) {
            for (let made = 0; made < count; made += 2) gl.board(grid).play(...solution[0]).moves();
            for (let seed = 0; seed < count; seed += 100) gl.solve(gl.shuffle(board, { seed }).board);
            gc();
            return [gl.memoryBytes, process.memoryUsage().heapUsed];
        }
        return [sizesAfter(10_000), sizesAfter(1_000_000)];
    """
    (module_before, heap_before), (module_after, heap_after) = node(script)
    assert module_after == module_before < 2**20
    assert heap_after < heap_before + 10**6


def test_searches_share_the_engine_and_free_their_memory_however_they_end(node, hopeless):
    script = """
        const [board, limits] = [gl.board(data), { timeout: null, maxSteps: 3_000_000 }];
        const hard = { rows: 8, cols: 18, difficulty: "hard", seed: 3 };
        const alone = JSON.stringify([gl.solve(board, limits), gl.deal(hard)]);
        const sizes = [];
        for (let round = 0; round < 6; round++) {
            const control = new AbortController();
            const endless = gl.solveAsync(board, { ...limits, signal: control.signal });
            control.abort("enough");
            const together = Promise.all([gl.solveAsync(board, limits), gl.dealAsync(hard)]);
            assert.equal(gl.deal({ rows: 100, cols: 100 }).board.tileCount, 10_000);
            await assert.rejects(endless, (reason) => reason === "enough");
            assert.equal(JSON.stringify(await together), alone);
            await assert.rejects(gl.dealAsync({ ...hard, maxSteps: 0 }), gridlink.UndecidedError);
            sizes.push(gl.memoryBytes);
        }
        await assert.rejects(gl.dealAsync({ ...hard, signal: AbortSignal.abort() }), { name: "AbortError" });
        return [sizes, gl.solve(board, { timeout: 0.05 }).status];
    """
    sizes, status = node(script, hopeless)
    assert sizes[-1] <= 2 * sizes[0]
    assert status == "unknown"


def test_seeds_of_any_size_mean_what_they_do_in_python(node):
    seeds = [0, -1, 2**32, 2**53 + 1, -(2**63), 2**64 + 5]
    script = "return data.map((seed) => gl.deal({ rows: 4, cols: 6, seed: BigInt(seed) }).board.grid)"
    assert node(script, list(map(str, seeds))) == [
        gl.deal(4, 6, seed=seed).board.grid.tolist() for seed in seeds
    ]
    dealt = node("return gl.deal({ rows: 4, cols: 6 })")
    assert dealt["board"] == gl.deal(4, 6, seed=dealt["seed"]).board.to_json()


def test_values_that_only_javascript_has_are_refused_by_name(node):
    script = """
        const board = gl.board([new Int8Array([1, 1])]);
        const circle = {};
        circle.self = circle;
        const calls = [
            () => gl.solve(board, { max_steps: 5 }),
            () => gl.solve(board, 5),
            () => gl.solve([[1, 1]]),
            () => gl.deal({ rows: 2, cols: 2, seed: 2 ** 60 }),
            () => gl.deal({ rows: NaN, cols: 2 }),
            () => gl.deal({ rows: 2, cols: 2, timeout: NaN }),
            () => gl.deal(),
            () => gl.board(),
            () => gl.board("{"),
            () => gl.board([[1, , 1]]),
            () => gl.board([[Symbol(), circle]]),
            () => gl.board({ format: "gridlink-level", version: 3, grid: [[1, 1]] }),
            () => board.canLink([0, 0]),
            () => board.canLink([0, 0], circle),
            () => gl.solveAsync(board, null),
            () => gl.solveAsync(board, { signal: new AbortController() }),
            () => gl.solveAsync(board, { signal: { aborted: true } }),
        ];
        const codes = [];
        for (const call of calls) {
            const error = await (async () => call())().catch((thrown) => thrown);
            assert(error instanceof gridlink.GridlinkError, `${call}: ${error}`);
            codes.push(error.code);
        }
        assert.throws(() => { board.grid[0][0] = 2; }, TypeError);
        assert.deepEqual(board.moves(), [[[0, 0], [0, 1]]]);
        return codes.join(" ");
    """
    assert node(script) == (
        "unknown_option bad_options not_a_board inexact_seed not_whole bad_timeout no_size no_grid bad_json "
        "bad_value bad_value unknown_version bad_cell bad_cell bad_options bad_signal cancelled"
    )


def test_a_board_as_the_shape_brings_its_walls_and_rules(node):
    shape = gl.Board([[7, 7, -1], [0, 2, 2]], gl.Rules(3, gravity="up"), sides=[[0, 1, 0], [0, 1, 0]])
    dealt = node("return gl.deal({ shape: gl.board(data), seed: 1 }).board", shape.to_json())
    assert dealt == gl.deal(shape=shape, seed=1).board.to_json()


def test_a_cancelled_picker_is_free_at_once(node):
    script = """
        const [picker, control] = [gl.picker({ rows: 300, cols: 300, seed: 1 }), new AbortController()];
        const long = picker.pathAsync(90_000, { directions: "knight", signal: control.signal });
        control.abort();
        picker.path(5);
        await assert.rejects(long, { name: "AbortError" });
        return picker.freeCount;
    """
    assert node(script) == 90_000 - 5


def test_json_may_start_with_a_byte_order_mark(node):
    assert node("return gl.board(data).tileCount", '\ufeff{"grid": [[1, 1]]}') == 2


def test_an_odd_argument_is_taken_or_refused_and_harms_no_later_call(node):
    script = """
        const { goodCalls, oddCalls } = await import("./odd-calls.js");
        const made = ([owner, name, ...args]) => owner[name](...args);
        const results = () => JSON.stringify(goodCalls(gl).map(made));
        const [before, faults] = [results(), []];
        let refused = 0;
        for (const [what, call] of oddCalls(gl)) {
            try {
                const result = call();
                if (result?.solution) assert.equal(result.board.replay(result.solution).tileCount, 0);
            } catch (error) {
                if (error instanceof gridlink.GridlinkError) refused++;
                else faults.push(`${what}: ${error}`);
            }
        }
        assert.equal(results(), before);
        return [faults, refused];
    """
    faults, refused = node(script)
    assert faults == []
    assert refused > 3000
