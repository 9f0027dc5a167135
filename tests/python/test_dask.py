"""Chunked arrays, and files on a real cluster."""

import os
import signal
import threading
import time
from pathlib import Path

import dask.array as da
import dask.config
import distributed
import numpy as np
import pytest

import pixwind
from pixwind import Pipeline
from pixwind.dask import apply, map_files
from samples import assert_same, load, noise, save

THUMB = Pipeline("-resize 25% -unsharp 0x1")
LOCAL = [
    "",
    str(THUMB),
    "-blur 0x2",
    "-blur 0x30",
    "-resize 170x90!",
    "-seed 1 +noise Gaussian -despeckle",
    "-local-contrast 30x40 -wavelet-denoise 5%",
    "-blur 0x1 -flip -rotate 90 -crop 40x50+5+6",
    "-virtual-pixel Tile -morphology Close Disk:2",
    "-colorspace Gray -sauvola 15x0.3 -brick Open 3x3",
]
CHUNKS = [(40, 50, 3), ((1, 2, 0, 60, 4), (70, 3, 1, 17), (1, 2)), (11, 13, 3), -1]


@pytest.mark.parametrize("options", LOCAL)
def test_any_chunking_gives_the_pixels_of_one_machine(options):
    array = noise((67, 91, 3))
    want = Pipeline(options)(array)
    for chunks in CHUNKS:
        result = apply(options, da.from_array(array, chunks))
        assert (result.shape, result.dtype) == (want.shape, want.dtype)
        assert_same(result.compute(), want)


@pytest.mark.parametrize("dtype", [np.uint16, np.float32, bool])
@pytest.mark.parametrize("shape", [(30, 45), (30, 45, 1), (30, 45, 4)])
def test_other_dtypes_and_shapes(shape, dtype):
    array = noise(shape, dtype)
    pipeline = Pipeline("-morphology Dilate Diamond -flop")
    assert_same(apply(pipeline, da.from_array(array, 13)).compute(), pipeline(array))


def test_chunks_on_each_device(device):
    array = noise((67, 91, 3))
    assert_same(apply(THUMB, da.from_array(array, 40), device=device).compute(), THUMB(array))


def test_the_results_chunks_and_the_metadata():
    array = noise((80, 120))
    chunked = da.from_array(array, 40)
    assert apply("-blur 0x9", chunked).chunks == chunked.chunks
    assert apply(THUMB, chunked).chunks == ((10, 10), (10, 10, 10))
    metadata = pixwind.Metadata(palette_class=True)
    result = apply(THUMB, chunked, chunks=(7, -1), metadata=metadata)
    assert result.chunks == ((7, 7, 6), (30,))
    assert apply("", da.from_array(noise()), chunks=(30, 30, 3)).chunks == ((30, 7), (30, 23), (3,))
    assert_same(result.compute(), THUMB(pixwind.Image(array, metadata)))


def test_a_chunk_of_a_huge_array_reads_only_its_neighbours():
    read = []

    def make(block_id=None):
        read.append(block_id)
        return noise((1000, 1000), seed=block_id[1])

    huge = da.map_blocks(make, chunks=((1000,) * 30, (1000,) * 40), meta=np.empty((0, 0), np.uint8))
    result = apply("-blur 0x2", huge)
    assert read == []
    corner = result.blocks[0, 0].compute()
    assert sorted(read) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert_same(corner, Pipeline("-blur 0x2")(huge[:1100, :1100].compute())[:1000, :1000])


@pytest.mark.parametrize(
    "option", ["-equalize", "-otsu", "-trim", "-clean-page", "-rotate 10", "-rotational-blur 5"]
)
def test_what_cannot_be_chunked_says_so(option):
    with pytest.raises(pixwind.ChunkingError, match=f"^{option.split()[0]}.*cannot run in chunks"):
        apply(f"-blur 0x1 {option} -negate", da.from_array(noise(), 20))


def test_bad_arrays():
    chunked = da.from_array(noise(), 20)
    for array, error in [
        (noise(), pixwind.ArgumentTypeError),
        (chunked / 2, pixwind.DtypeError),
        (chunked[None], pixwind.ShapeError),
        (chunked[chunked[:, 0, 0] > 9], pixwind.ChunkingError),
    ]:
        with pytest.raises(error):
            apply(THUMB, array)


def test_each_file_gets_a_result_without_a_cluster():
    Path("bad.png").write_bytes(b"not a picture")
    data = save("a%d.jpg", noise()).read_bytes()
    Path("odd.jpg").write_bytes(data[:20] + b"junk" + data[20:])
    fractions = []
    paths = ["bad.png", "a%d.jpg", Path("absent.png"), "odd.jpg"]
    results = map_files(THUMB, iter(paths), "new/out", format="png", progress=fractions.append)
    assert [result.input for result in results] == [Path(path).absolute() for path in paths]
    assert [result.ok for result in results] == [False, True, False, True]
    assert isinstance(results[0].error, pixwind.FormatError)
    assert isinstance(results[2].error, FileNotFoundError)
    assert results[3].warnings and not results[1].warnings
    assert sorted(os.listdir("new/out")) == ["a%d.png", "odd.png"]
    assert_same(load(results[1].output), THUMB("a%d.jpg"))
    assert fractions == [0.25, 0.5, 0.75, 1]
    assert map_files(THUMB, [], "out") == []


def test_numbered_outputs_are_listed_and_overwrite_no_other():
    for name in ("a.tif", "b.tif"):
        pixwind.write(name, [noise(seed=1), noise(seed=2)])
    save("a-1.png", noise(seed=3))
    single, clashing, pages = map_files("", ["a-1.png", "a.tif", "b.tif"], "out", format="png")
    assert single.outputs == (single.output,)
    assert_same(load(single.output), noise(seed=3))
    assert "would overwrite" in str(clashing.error) and clashing.outputs == ()
    assert [path.name for path in pages.outputs] == ["b-0.png", "b-1.png"]
    assert sorted(os.listdir("out")) == ["a-1.png", "b-0.png", "b-1.png"]
    with pytest.raises(pixwind.FormatError, match="foo"):
        map_files("", ["a.tif"], "out", format="foo")


def test_clashing_outputs_are_refused_before_any_work():
    first = save("a.png", noise())
    for paths, folder, message in [
        ([first, "other/a.png"], "out", "both be written"),
        ([first, "a.jpg"], "out", "both be written"),
        ([first], ".", "is an input"),
    ]:
        with pytest.raises(pixwind.UsageError, match=message):
            map_files(THUMB, paths, folder, format="png")
    with pytest.raises(pixwind.ArgumentTypeError, match="a list of paths"):
        map_files(THUMB, "a.png", "out")
    assert os.listdir() == ["a.png"]


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as running:
        yield running


def test_chunks_on_a_cluster(cluster):
    array = noise((150, 170, 3))
    pipeline = Pipeline("-seed 2 +noise Uniform -resize 80% -blur 0x3")
    with distributed.Client(cluster):
        assert_same(apply(pipeline, da.from_array(array, 50)).compute(), pipeline(array))
        unseeded = apply("+noise Uniform", da.from_array(array, 20))
        here = unseeded.compute(scheduler="synchronous")
        assert_same(unseeded.compute(), here)


def test_every_exception_comes_back_from_a_worker(cluster):
    def fail(kind):
        raise kind("the cause")

    kinds = [each for each in vars(pixwind.errors).values() if isinstance(each, type)]
    with distributed.Client(cluster) as client:
        errors = [future.exception(60) for future in client.map(fail, kinds)]
    assert [(type(error), str(error)) for error in errors] == [(k, "the cause") for k in kinds]


def is_stopped_while_writing(process, folder):
    """Stops the process, and lets it go on unless it is in the middle of an output."""
    os.kill(process, signal.SIGSTOP)
    while any(state_of(thread) != "T" for thread in Path(f"/proc/{process}/task").iterdir()):
        time.sleep(0.001)
    open_files = map(os.readlink, Path(f"/proc/{process}/fd").iterdir())
    is_complete = any(folder.glob(".pixwind-*"))  # it has a name just before it is renamed
    if any(path.startswith(f"{folder}/") for path in open_files) and not is_complete:
        return True
    os.kill(process, signal.SIGCONT)
    return False


def state_of(thread):
    try:
        return (thread / "stat").read_text().rpartition(") ")[2][0]
    except (FileNotFoundError, ProcessLookupError):
        return "T"  # it has ended


def test_a_worker_is_killed_midway_and_every_output_is_whole(cluster):
    arrays = [noise((300, 400, 3), seed=seed) for seed in range(12)]
    paths = [save(f"{i:02}.ppm", array) for i, array in enumerate(arrays)]
    Path("bad.ppm").write_bytes(b"P6 9 9 255\n")
    pipeline = Pipeline("-statistic Median 15x15")
    out = Path("out").absolute()
    finished = threading.Event()
    done_at_the_kill = []

    def kill_while_writing(victim):
        while not finished.is_set():
            if len(list(out.glob("*.png"))) >= 2 and is_stopped_while_writing(victim, out):
                os.kill(victim, signal.SIGKILL)
                done_at_the_kill.append(len(list(out.glob("*.png"))))
                return
            time.sleep(0.005)

    with distributed.Client(cluster) as client:
        workers = client.run(os.getpid)
        assert len(set(workers.values())) == 2
        assert all(address.startswith("tcp://127.0.0.1:") for address in workers)
        killer = threading.Thread(target=kill_while_writing, args=[min(workers.values())])
        killer.start()
        try:
            results = map_files(pipeline, [*paths, "bad.ppm"], out, format="png")
        finally:
            finished.set()
            killer.join()

    assert done_at_the_kill and done_at_the_kill[0] < len(paths)
    assert [result.ok for result in results] == [True] * len(paths) + [False]
    assert isinstance(results[-1].error, pixwind.FormatError)
    assert sorted(os.listdir(out)) == [f"{path.stem}.png" for path in paths]
    for result, array in zip(results, arrays, strict=False):
        assert_same(load(result.output), pipeline(array))


def test_query_planning_is_refused_by_name():
    array = da.zeros((8, 8), dtype=np.uint8)
    planning = dask.config.set({"array.query-planning": True})
    with planning, pytest.raises(pixwind.UsageError, match="query-planning"):
        apply("-negate", array)
