# Short names for the usual jobs. CMake does the building; tools/setup installs what is missing.
# With ABP_WERROR=ON, here or in the environment, warnings are errors.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $$(getconf _NPROCESSORS_ONLN 2>/dev/null || getconf NPROCESSORS_ONLN 2>/dev/null || echo 1)
FUZZ_SECONDS ?= 60
FILES ?=
TESTS = .

MAKEFLAGS += --no-print-directory
configure = cmake -B $(BUILD) --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
	-DCMAKE_TARGET_MESSAGES=OFF $(CMAKE_FLAGS)
compile = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: build demo test bench fuzz coverage lint package clean

build:
	@tools/setup build
	@$(configure)
	@echo "Building $(BUILD)/abp"
	@$(compile) --target abp abp_shared abp_manual abp_schemas

demo: build
	@tools/demo $(BUILD)

test:
	@tools/setup build test
	@$(configure) -DABP_BUILD_TESTS=ON
	@echo "Building the command and its tests"
	@$(compile)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error -R '$(TESTS)'

bench:
	@tools/setup build test bench
	@$(configure) -DABP_BUILD_TESTS=ON
	@$(compile) --target abp abp_bench
	@tests/bench/run $(BUILD) $(FILES)

fuzz:
	@tools/setup build clang
	@fuzz/run $(FUZZ_SECONDS)

coverage:
	@tools/setup build test
	@tools/coverage

lint:
	@tools/setup build test lint node
	@export ABP_WERROR=ON && $(configure) -DABP_BUILD_TESTS=ON && $(compile)
	@tools/lint
	@tools/layers

package: build
	@tools/setup package
	@tools/package $(BUILD)

clean:
	rm -rf build build-*
