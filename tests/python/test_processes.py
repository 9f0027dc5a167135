"""The command's exact pixels from threads and forks, and an interpreter that never crashes."""

import mmap
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import PIL.Image
import pytest

import pixwind
from pixwind import Pipeline
from samples import assert_same, load, noise, save

OPTIONS = [
    "-resize 25% -unsharp 0x1",
    "-blur 0x3 -equalize",
    "-seed 3 +noise Gaussian -rotate 7",
    "-colorspace Gray -sauvola 15x0.3",
]


@pytest.fixture
def cases(command):
    """Each pipeline and file, with the command's result."""
    PIL.Image.fromarray(noise((200, 300, 3))).quantize(64).save("palette.png")
    files = [
        save("rgb.jpg", noise((400, 600, 3))),
        save("gray.png", noise((200, 300))),
        "palette.png",
    ]
    found = []
    for pipeline in map(Pipeline, OPTIONS):
        for file in files:
            command(file, *pipeline.words, "want.png")
            found.append((pipeline, file, load("want.png")))
    return found


def check(case, device=None):
    pipeline, file, want = case
    assert_same(pipeline(pixwind.read(file), device), want)


def test_the_commands_pixels_from_eight_threads(cases):
    together = threading.Barrier(8)

    def work(first):
        together.wait()
        for case in cases[first:] + cases[:first]:
            check(case)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(work, range(8)))


def test_the_commands_pixels_on_each_device(cases, device):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(check, cases[:1] * 8, [device] * 8))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_commands_pixels_in_other_processes(cases, method):
    check(cases[0])
    with multiprocessing.get_context(method).Pool(2) as pool:
        pool.map_async(check, cases).get(60)


def test_a_bare_array_has_no_palette_class():
    image = pixwind.read(save("gray.png", noise((40, 60))))
    assert image.metadata.palette_class
    half = Pipeline("-resize 50%")
    assert_same(half(image, out=np.empty((20, 30), np.uint8)), ("-filter Mitchell" + half)(image))
    assert_same(half(np.asarray(image)), ("-filter Lanczos" + half)(image))
    assert not np.array_equal(half(image), half(np.asarray(image)))


def test_fork_while_other_threads_work(python, device):
    save("in.png", noise((300, 400, 3)))
    script = """
        import os, signal, sys, threading, warnings
        import numpy as np, pixwind
        warnings.simplefilter("ignore", DeprecationWarning)
        blur = pixwind.Pipeline("-blur 0x2")
        want = np.asarray(blur("in.png"))
        kept = pixwind.DeviceImage(want, sys.argv[1])
        stop = threading.Event()

        def work(name):
            while not stop.is_set():
                blur.run("in.png", name)

        threads = [threading.Thread(target=work, args=[f"{i}.png"]) for i in range(3)]
        for thread in threads:
            thread.start()
        try:
            for _ in range(20):
                if os.fork() == 0:
                    signal.alarm(60)
                    del kept
                    blur.run("in.png", "child.png")
                    os._exit(not np.array_equal(pixwind.read("child.png"), want))
                assert os.wait()[1] == 0
        finally:
            stop.set()
    """
    python(script, device)


def test_importing_starts_no_thread_and_no_driver(python):
    python("""
        import os, sys, pixwind
        pixwind.Pipeline("-blur 0x2").resize("50%")
        assert len(os.listdir("/proc/self/task")) == 1
        assert "OpenCL" not in open("/proc/self/maps").read()
        assert not {"numpy", "PIL", "dask"} & set(sys.modules)
        assert pixwind.devices()[0].id == "cpu"
    """)


# It would take hours, so these scripts end only if it is stopped.
ENDLESS = """
        import numpy as np, os, pixwind, signal, threading, time
        endless = pixwind.Pipeline("-statistic Median 99x99 " * 300)
        array = np.random.randint(0, 255, (200, 200, 3), np.uint8)
"""


def test_ctrl_c_stops_a_run_that_holds_no_gil(python):
    script = """
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            endless.run(array, "out.png")
        except KeyboardInterrupt:
            print(os.listdir(), pixwind.Pipeline("-flip")(array).shape)
    """
    assert python(ENDLESS + script) == "[] (200, 200, 3)\n"


def test_exit_with_daemon_threads_at_work(python):
    script = """
        def spin(fraction):
            while True:
                pass

        def repeat(action):
            while True:
                try:
                    action()
                except pixwind.Error:
                    pass

        flip = pixwind.Pipeline("-flip")
        for action in (
            lambda: endless.run(array, "out.png"),
            lambda: flip.run(array, "spun.png", progress=spin),
            lambda: flip(array, out=np.empty_like(array)),
            lambda: flip("absent.png"),
        ):
            threading.Thread(target=repeat, args=[action], daemon=True).start()
        time.sleep(0.3)
    """
    python(ENDLESS + script)
    assert os.listdir() == []


def test_exit_destroys_nothing_under_a_thread_that_cannot_stop(python):
    os.mkfifo("pipe")
    script = """
        import ctypes, os, threading, numpy, pixwind
        wide = numpy.zeros((4, 15000, 4), numpy.uint16)  # a row is more than a pipe holds
        threading.Thread(target=pixwind.write, args=["pam:pipe", wide], daemon=True).start()
        pipe = os.open("pipe", os.O_RDONLY)
        while b"\\0" not in os.read(pipe, 100):  # then the thread is in a write that never ends
            pass
        libc = ctypes.CDLL(None)
        libc.__cxa_atexit(libc.abort, None, None)  # as a driver's destructor would
        print("done")
    """
    assert python(script) == "done\n"


def test_a_callback_may_run_pipelines_even_without_end():
    array, flip = noise(), Pipeline("-flip")
    inner = []
    assert_same(flip(array, progress=lambda _: inner.append(flip(array))), array[::-1])
    assert_same(inner[-1], array[::-1])

    def again(_):
        flip(array, progress=again)

    with pytest.raises(RecursionError):
        again(0)


def test_memory_cannot_be_freed_during_a_run():
    owner, out = noise((50, 60)).copy(), np.empty((25, 60), np.uint8)
    mapped = mmap.mmap(-1, 25 * 60)
    refusals = []

    def free_all(_):
        for array in (owner, out):
            with pytest.raises(ValueError):
                array.resize(1, refcheck=False)
        with pytest.raises(BufferError):
            mapped.close()
        refusals.append(True)

    pictures = [owner[::2], np.ndarray((25, 60), np.uint8, mapped)]
    Pipeline("-compose Plus -composite")(pictures, out=out, progress=free_all)
    assert refusals
    assert_same(out, owner[::2])
    mapped.close()


def test_objects_that_were_never_initialised(python):
    python("""
        import copy, pickle, warnings
        import numpy, pixwind
        warnings.simplefilter("ignore")
        classes = [c for m in (pixwind, pixwind._core) for c in vars(m).values()
                   if isinstance(c, type) and not issubclass(c, BaseException)]
        uses = [repr, str, hash, len, memoryview, numpy.asarray, copy.copy, pickle.dumps,
                pixwind.Pipeline(), pixwind.Image, pixwind.Pipeline().__add__, lambda x: x(x)]
        failures = 0
        for kind in classes + [type("Derived", (kind,), {}) for kind in classes]:
            methods = [lambda x, name=name: getattr(x, name)() for name in dir(kind)]
            for use in uses + methods:
                try:
                    use(kind.__new__(kind))
                except Exception:
                    failures += 1
        assert failures > 100
    """)
