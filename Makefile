# The short way in. CMake does the building.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PORT ?= 8080
PREFIX ?= /usr/local
FUZZ_SECONDS ?= 5

BUILD = cmake --build $(1) --parallel $(JOBS) --target $(2) -- --no-print-directory
CONFIGURE = cmake -S . -B $(1) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF $(2)
CTEST = ctest --test-dir $(1) --output-on-failure --no-tests=error -L '^$(2)$$'
CHECKED = -DSAMERUN_TESTS=ON -DSAMERUN_WERROR=ON

.PHONY: all run test test-matrix test-long fuzz bench lint install package clean test-build

all:
	@scripts/install-packages run
	@$(call CONFIGURE,build)
	@$(call BUILD,build,all)

run: all
	@scripts/serve-samples $(PORT)

node_modules: package.json package-lock.json
	@scripts/install-packages test
	npm ci --no-audit --no-fund
	@touch $@

test-build: node_modules
	@scripts/install-packages run test package
	@$(call CONFIGURE,build,$(CHECKED))
	@$(call BUILD,build,all tests-system)

test: test-build
	@$(call CONFIGURE,build/sanitize,$(CHECKED) -DSAMERUN_SANITIZE=ON)
	@$(call BUILD,build/sanitize,tests-unit)
	$(call CTEST,build/sanitize,unit) --parallel $(JOBS)
	$(call CTEST,build,system) --parallel $(JOBS)

test-matrix: test-build
	@scripts/install-packages matrix
	@$(call BUILD,build,tests-matrix)
	$(call CTEST,build,matrix) --parallel $(JOBS) --verbose

test-long: test-build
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
	@scripts/install-packages run test bench
	@$(call CONFIGURE,build,-DSAMERUN_BENCH=ON)
	@$(call BUILD,build,all benchmarks)
	@$(call CTEST,build/bench,bench) --verbose

lint: node_modules
	@scripts/install-packages run test bench lint
	@scripts/lint

install: all
	cmake --install build --prefix "$(PREFIX)"

package: all
	@scripts/install-packages package
	cpack --config build/CPackConfig.cmake -B build

clean:
	rm -rf build node_modules
