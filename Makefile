# The short way in. CMake does the building.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PORT ?= 8080
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 5

BUILD = cmake --build $(1) --parallel $(JOBS) --target $(2) -- --no-print-directory
CONFIGURE = cmake -S . -B $(1) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF $(2)
CTEST = ctest --test-dir $(1) --output-on-failure --no-tests=error -L '^$(2)$$'
CHECKED = -DSAMERUN_TESTS=ON -DSAMERUN_WERROR=ON
# Without conda-forge, whatever needs these tools says that it is left out.
CONDA_TOOLS = scripts/conda-tools || true

.PHONY: all run unit test test-wide test-matrix test-games test-long fuzz bench lint install package clean test-build

all:
	@scripts/install-packages run
	@$(call CONFIGURE,build)
	@$(call BUILD,build,all)

run: all
	@scripts/serve-samples $(PORT)

node_modules: package.json package-lock.json
	@scripts/install-packages package
	npm ci --no-audit --no-fund
	@touch $@

unit:
	@scripts/install-packages unit
	@$(call CONFIGURE,build/unit,$(CHECKED) -DSAMERUN_PROGRAMS=OFF -DSAMERUN_INSTALL=OFF \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1')
	@$(call BUILD,build/unit,tests-unit)
	$(call CTEST,build/unit,unit) --parallel $(JOBS)

test-build: node_modules
	@scripts/install-packages run test package
	@$(call CONFIGURE,build,$(CHECKED))
	@$(call BUILD,build,all tests-system)

test: test-build
	@$(call CONFIGURE,build/sanitize,$(CHECKED) -DSAMERUN_SANITIZE=ON)
	@$(call BUILD,build/sanitize,tests-unit)
	$(call CTEST,build/sanitize,unit) --parallel $(JOBS)
	$(call CTEST,build,system) --parallel $(JOBS)

test-wide: test-build
	@scripts/install-packages matrix
	@$(call BUILD,build,tests-wide)
	$(call CTEST,build,wide) --parallel $(JOBS)

test-matrix: test-build
	@scripts/install-packages matrix foreign games
	@$(CONDA_TOOLS)
	@$(call BUILD,build,tests-matrix)
	$(call CTEST,build,matrix) --parallel $(JOBS) --verbose

test-games: test-build
	@scripts/install-packages games
	ctest --test-dir build --output-on-failure --no-tests=error -R '^game_' --timeout 7200

test-long: test-build
	@scripts/install-packages matrix foreign games
	@$(CONDA_TOOLS)
	@$(call BUILD,build,tests-long)
	$(call CTEST,build,long) --parallel $(JOBS) --timeout 7200
	$(MAKE) fuzz FUZZ_SECONDS=300

fuzz:
	@scripts/install-packages run test
	@$(call CONFIGURE,build/fuzz,$(CHECKED) -DCMAKE_C_COMPILER=clang -DSAMERUN_SANITIZE=ON \
		-DSAMERUN_FUZZ=ON -DFUZZ_SECONDS=$(FUZZ_SECONDS))
	@$(call BUILD,build/fuzz,tests-fuzz)
	$(call CTEST,build/fuzz,fuzz) --parallel $(JOBS)

bench: node_modules
	@scripts/install-packages run test bench foreign games
	@$(CONDA_TOOLS)
	@$(call CONFIGURE,build,-DSAMERUN_BENCH=ON)
	@$(call BUILD,build,all benchmarks)
	@$(call CTEST,build/bench,bench) --verbose

lint: node_modules
	@scripts/install-packages run test bench lint
	@scripts/lint

install: all
	cmake --install build --prefix "$(PREFIX)"

package: all node_modules
	@scripts/install-packages package
	rm -rf build/dist
	cpack --config build/CPackConfig.cmake -B build -D CPACK_OUTPUT_FILE_PREFIX=build/dist
	scripts/pack-npm build build/dist
	@$(CONDA_TOOLS)
	node scripts/package/main.mjs build build/dist

clean:
	rm -rf build node_modules
