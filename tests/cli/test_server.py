"""pixwind serve, with clients and servers that fail at each stage."""

import contextlib
import os
import signal
import socket
import struct
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import pytest

import recipes
from conftest import PIXWIND, needs_opencl
from test_devices import STANDIN, calibrated, machine  # noqa: F401

pytestmark = needs_opencl

JOB = ["in.jpg", "-resize", "50%"]


@pytest.fixture
def address():
    """Outside pytest's folders, whose names are too long for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "socket"


@contextlib.contextmanager
def serving(address, **variables):
    env = os.environ | {"PIXWIND_SOCKET": str(address), "PIXWIND_CACHE_DIR": os.devnull} | variables
    with subprocess.Popen([PIXWIND, "serve"], env=env, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr.readline().startswith("pixwind: serving opencl:0")
            yield server
        finally:
            server.kill()


@pytest.fixture
def client(pixwind, tmp_path, address):
    """Runs the job, checks its result, and returns what it said."""
    recipes.waves(3, 200, 120).save(tmp_path / "in.jpg")

    def run(output="out.jpg", at=address):
        done = pixwind("--device", "opencl", "--explain", *JOB, output, env={"PIXWIND_SOCKET": at})
        pixwind("--device", "cpu", *JOB, f"want-{output}")
        assert (tmp_path / output).read_bytes() == (tmp_path / f"want-{output}").read_bytes()
        return done.stderr

    return run


def descriptors_of(process):
    return len(os.listdir(f"/proc/{process.pid}/fd"))


def test_commands_use_a_server_while_it_runs(pixwind, client, address, tmp_path):
    with serving(address) as server:
        assert address.stat().st_mode & 0o777 == 0o600
        assert "device: server: opencl:0" in client() and "device: server" in client("out.ppm")
        env = {"PIXWIND_SOCKET": address}
        assert (
            "device: cpu" in pixwind("--explain", *JOB, "auto.jpg", env=env).stderr
        )  # PoCL is the slower
        assert "already" in pixwind("serve", env=env, status=1).stderr
        server.terminate()
        server.wait()
    assert not address.exists() and "server" not in client()


def test_a_server_replaces_only_a_dead_servers_socket(pixwind, client, address):
    address.write_text("precious")
    assert "cannot listen" in pixwind("serve", env={"PIXWIND_SOCKET": address}, status=1).stderr
    assert address.read_text() == "precious"
    address.unlink()
    for _ in range(2):
        with serving(address):
            assert "device: server" in client()
    assert address.exists() and "server" not in client()


def test_auto_sends_a_served_gpu_what_it_does_sooner(machine, address):  # noqa: F811
    machine.favour_the_gpu(start_ms=1e9)
    words = ["--explain", "in.ppm", "-blur", "0x2", "out.ppm"]
    with serving(address, **STANDIN):
        # The first command does not wait for the kernels to be built, but a named device does.
        assert "device: cpu" in machine.run(*words, PIXWIND_SOCKET=address).stderr
        machine.run("--device", "opencl", *words, PIXWIND_SOCKET=address)
        assert "device: server" in machine.run(*words, PIXWIND_SOCKET=address).stderr
    assert not machine.calls and machine.gave_the_cpus_pixels(*words[1:-1])


def test_a_device_error_is_not_the_end_of_the_server(client, address):
    with serving(address, **STANDIN, STANDIN_FAIL="clEnqueueNDRangeKernel:5:1"):
        assert "the server failed" in client()
        assert "device: server" in client()


def test_a_stuck_server_costs_a_wait(client, address):
    with serving(address) as server:
        server.send_signal(signal.SIGSTOP)
        assert "device: opencl:0" in client()


@contextlib.contextmanager
def relay(address, to, stage, interrupt):
    """Passes messages on, and at the given one calls `interrupt` and passes on only half of it.

    The stages count the greeting, its reply, the request and its replies.
    """
    count = 0

    def pass_on(source, target):
        nonlocal count
        header, descriptors, _, _ = socket.recv_fds(source, 16, 1)
        if not header:
            return False
        message = header + source.recv(struct.unpack("12xI", header)[0], socket.MSG_WAITALL)
        is_cut, count = count == stage, count + 1
        socket.send_fds(target, [message[: len(message) // 2] if is_cut else message], descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        if is_cut:
            interrupt()
        return not is_cut

    def work():
        with contextlib.suppress(OSError):
            while True:
                with listener.accept()[0] as near, socket.socket(socket.AF_UNIX) as far:
                    far.connect(str(to))
                    going = pass_on(near, far)
                    while going:
                        going = pass_on(far, near)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        listener.listen()
        threading.Thread(target=work, daemon=True).start()
        yield
        listener.shutdown(socket.SHUT_RDWR)
    address.unlink()
    assert count > stage


@pytest.mark.parametrize("stage", range(5))
def test_a_server_that_is_killed_at_any_stage_loses_nothing(client, address, stage):
    near = address.with_name("relay")
    with serving(address) as server, relay(near, address, stage, server.kill):
        assert "device: opencl:0" in client(at=near)


def test_a_client_that_is_killed_at_any_stage_leaves_nothing(client, address, tmp_path):
    near = address.with_name("relay")
    env = os.environ | {"PIXWIND_SOCKET": str(near)}
    with serving(address) as server:
        client()
        time.sleep(0.2)
        before = descriptors_of(server)
        for stage in range(4):
            doomed = []
            with relay(near, address, stage, lambda doomed=doomed: doomed[0].kill()):
                doomed.append(
                    subprocess.Popen(
                        [PIXWIND, "--device", "opencl", *JOB, "lost.jpg"], cwd=tmp_path, env=env
                    )
                )
                assert doomed[0].wait() == -signal.SIGKILL
        assert "device: server" in client() and not (tmp_path / "lost.jpg").exists()
        for _ in range(500):
            if descriptors_of(server) <= before:
                break
            time.sleep(0.02)
        assert descriptors_of(server) <= before
        assert "memfd:pixwind" not in Path(f"/proc/{server.pid}/maps").read_text()


def test_a_server_of_another_version_is_passed_over(client, address):
    def answer():
        with listener.accept()[0] as connection:
            connection.sendall(struct.pack("8sII", b"pixwind", 999, 0))
            connection.recv(100)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        listener.listen()
        threading.Thread(target=answer, daemon=True).start()
        assert "device: opencl:0" in client()
