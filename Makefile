# A thin front for CMake. Every target installs the Debian packages that it lacks.

PYTHON := /usr/bin/python3
VENV_PYTHON := PYTHONPATH=build/python build/venv/bin/python
IMAGE ?= build/sample.jpg
export PYTHONDONTWRITEBYTECODE := 1

# $(call build,PRESET,FOLDER,TARGETS)
build = { test -f $(2)/build.ninja || cmake --preset $(1); } && \
	cmake --build $(2) --parallel $$(nproc) --target $(3)

.PHONY: test demo bench bench-gpu bench-scale bench-tensors lint format sanitize oclgrind drivers arm64 docs expected clean
.PHONY: all package python wheel standalone clang hashes bench-calls

all:
	@scripts/setup.sh build
	@$(call build,release,build,pixwind_cli pixwind_shared time_pixwind time_jpeg)

package: all
	@scripts/setup.sh package
	cd build && cpack

# The Python package, in place: use it with PYTHONPATH=build/python.
python:
	@scripts/setup.sh build
	@scripts/python_env.sh
	@grep -qs '^PIXWIND_PYTHON:.*=.' build/CMakeCache.txt || \
		cmake --preset release -DPIXWIND_PYTHON="$(CURDIR)/build/venv/bin/python"
	@$(call build,release,build,pixwind_python)

wheel:
	@scripts/setup.sh build
	@scripts/python_env.sh
	build/venv/bin/python -m build --outdir build/dist

# Wheels and an archive of the command for any x86-64 Linux, in build/standalone/dist.
standalone:
	@scripts/setup.sh standalone
	scripts/standalone/build.sh

test: python
	@scripts/setup.sh build python test
	@$(call build,release,build,all)
	ctest --test-dir build --output-on-failure --parallel $$(nproc)

build/sample.jpg: scripts/draw_sample.py | all
	@scripts/setup.sh python
	$(PYTHON) scripts/draw_sample.py | build/bin/pixwind ppm:- -quality 92 $@

build/page.png: scripts/draw_page.py
	@scripts/setup.sh python test
	$(PYTHON) scripts/draw_page.py $@

demo: all $(filter build/sample.jpg,$(IMAGE))
	@scripts/setup.sh python
	@$(PYTHON) scripts/demo.py build/bin/pixwind "$(IMAGE)" build/demo

BENCH_ARGUMENTS = build/bin "$(IMAGE)" build/page.png --only "$(ONLY)" --charts build/charts

bench: all $(filter build/sample.jpg,$(IMAGE)) build/page.png
	@python=$$(scripts/bench_python.sh) && $$python bench/cpu.py $(BENCH_ARGUMENTS) && echo && \
		$$python bench/specialists.py $(BENCH_ARGUMENTS) && echo && \
		$$python bench/files.py $(BENCH_ARGUMENTS) && echo && $$python bench/pages.py $(BENCH_ARGUMENTS) && \
		echo && $$python bench/formats.py $(BENCH_ARGUMENTS) && \
		echo && $$python bench/lettering.py $(BENCH_ARGUMENTS) && \
		echo && $$python bench/palettes.py $(BENCH_ARGUMENTS) && \
		echo && $$python bench/effects.py $(BENCH_ARGUMENTS)

bench-gpu: all $(filter build/sample.jpg,$(IMAGE)) build/page.png
	@$(PYTHON) bench/gpu_files.py $(BENCH_ARGUMENTS) && echo && \
		$(PYTHON) bench/gpu.py $(BENCH_ARGUMENTS) && echo && $(PYTHON) bench/choice.py $(BENCH_ARGUMENTS) && \
		echo && $(PYTHON) bench/threads.py $(BENCH_ARGUMENTS)

bench-scale: all $(filter build/sample.jpg,$(IMAGE))
	@$$(scripts/bench_python.sh) bench/scale.py $(BENCH_ARGUMENTS)

bench-tensors: python $(filter build/sample.jpg,$(IMAGE))
	@scripts/setup.sh bench
	@PYTHONPATH=build/python $(PYTHON) bench/tensors.py $(BENCH_ARGUMENTS)

bench-calls: python
	@$(VENV_PYTHON) bench/calls.py

lint format: all python
	@scripts/lint.sh $@

# The OpenCL runtime is not built with the sanitizers, so the table of cases leaves it out.
sanitize:
	@scripts/setup.sh build python test
	$(call build,asan,build/asan,all)
	PIXWIND_TEST_DEVICES=cpu ctest --test-dir build/asan --output-on-failure --parallel $$(nproc)
	$(call build,tsan,build/tsan,all)
	PIXWIND_TEST_DEVICES=cpu ctest --test-dir build/tsan --output-on-failure --parallel $$(nproc)

oclgrind:
	@scripts/setup.sh build oclgrind
	@$(call build,release,build,test_backends)
	scripts/test_oclgrind.sh build/bin/test_backends

# Intel's runtime comes from conda-forge, so this target needs micromamba.
drivers:
	@scripts/setup.sh build drivers
	@$(call build,release,build,pixwind_cli test_backends standin)
	scripts/test_drivers.sh build $(STEPS)

arm64:
	@scripts/setup.sh build arm64
	scripts/test_arm64.sh

clang:
	@scripts/setup.sh build clang
	@$(call build,clang,build/clang,pixwind_cli)
	$(PYTHON) tests/cli/hashes.py build/clang/bin/pixwind

hashes: all
	$(PYTHON) tests/cli/hashes.py --record build/bin/pixwind

docs: all python build/sample.jpg build/page.png
	$(PYTHON) scripts/gallery.py build/bin/pixwind build/sample.jpg build/page.png
	build/bin/pixwind --help markdown > docs/options.md
	build/bin/pixwind --help imagemagick > docs/imagemagick.md
	build/bin/pixwind --help format-table > docs/format-table.md
	build/bin/pixwind --help operations.h > include/pixwind/operations.h
	$(VENV_PYTHON) scripts/python_stubs.py > python/pixwind/_operations.pyi
	build/venv/bin/ruff format -q python/pixwind/_operations.pyi

# make expected MAGICK=path/to/magick, with ImageMagick 7 Q16-HDRI
expected:
	@scripts/setup.sh python test
	$(PYTHON) tests/cli/record_magick.py "$(MAGICK)"

clean:
	rm -rf build
