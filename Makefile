# Short names for the common tasks. CMakePresets.json has the builds themselves.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local

.PHONY: all run studio test bench lint install package amalgamation reference clean configured

all: configured
	cmake --build build --target product

run: all
	build/burgh run scenarios/traffic.json --out out

studio: all
	build/burgh studio scenarios/traffic.json

test: configured
	cmake --build build
	ctest --preset default --parallel $(JOBS)
	@[ -n "$$BURGH_TEST_DATA" ] || echo "Tests on real maps and wind were skipped: BURGH_TEST_DATA is not set."

bench:
	@scripts/install-packages build bench
	@scripts/fetch-entt build/peers
	cmake --preset default -DBURGH_BUILD_BENCH=ON
	cmake --build build --target burgh-bench burgh-scaling
	build/burgh-bench
	build/burgh-scaling

lint: configured
	@scripts/install-packages lint npm
	scripts/lint

install: all
	cmake --install build --prefix "$(PREFIX)"

package: all
	@scripts/install-packages package
	cpack --config build/CPackConfig.cmake

amalgamation:
	@scripts/install-packages node
	node scripts/amalgamate/main.js build/amalgamation

reference:
	@scripts/install-packages reference
	@mkdir -p build
	doxygen docs/Doxyfile
	@echo "The API reference is build/reference/index.html"

clean:
	rm -rf build out

configured:
	@scripts/install-packages build
	@[ -f build/build.ninja ] || cmake --preset default
