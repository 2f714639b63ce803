# make            build/skillvet, optimised and hardened
# make install [PREFIX=/usr/local] [DESTDIR=]   with man pages, completions and systemd units
# make deb        build/skillvet_VERSION_ARCH.deb
# make dist [HOMEPAGE=URL]   build/dist: a Linux archive with its libraries, a source archive, an SBOM and a Homebrew formula
# make portable   build/portable/skillvet, the client without sandbox or server; on macOS that is what `make` builds
# make test       unit and command tests
# make sanitize   the same under AddressSanitizer and UBSan, in build/sanitize
# make test-portable  the portable client against a server
# make check-macos    compiles and links the portable client for macOS; needs zig
# make test-clients   the stock OpenClaw clients against a server; needs Node 24.16 or later
# make bench [CORPUS=FOLDER] [ARCHIVE=FOLDER] [SAMPLE=FOLDER] [CLONES=FOLDER]   the figures; the first two are only scanned
# make train CLONES=FOLDER   the classifier's weights in rules/; see docs/classifier.md
# make fuzz [SECONDS=600] [TARGETS="NAME..."]   each parser under libFuzzer; needs clang
# make lint        each language's linters, and the layering rule

VERSION := 0.2.0
BUILD ?= build
PREFIX ?= /usr/local
SYSTEM ?= $(shell uname)
PKG_CONFIG ?= pkg-config
CORES := $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-builtin-rules $(if $(filter 0,$(MAKELEVEL)),-j$(CORES))

# What each kind of build is made of. EXCLUDED is what it leaves out of those folders.
PACKAGES := libarchive yara md4c yaml-0.1 libutf8proc sqlite3 libsodium jansson zlib libcrypto libpsl
FOLDERS := lib importer scanner model pipeline registry api client
LINUX_FOLDERS := sandbox sandbox-tester server runner
MACOS_SOURCES := lib/base/macos/% lib/process/seatbelt/%
GENERATED := $(BUILD)/generated
ifeq ($(SYSTEM),Darwin)
PORTABLE := 1
EXCLUDED := lib/base/linux/% lib/process/seccomp/%
PACKAGES += libcurl libgit2 tree-sitter libhs
# Homebrew keeps each library in a folder of its own.
INCLUDES ?= $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES) icu-i18n) \
                                      -I$(shell $(PKG_CONFIG) --variable=includedir libhs))
else
EXCLUDED := $(MACOS_SOURCES)
PACKAGES += libseccomp
LINUX_HARDENING := -fstack-clash-protection
LINUX_LINKING := -pie -Wl,-z,relro,-z,now,-z,noexecstack,--as-needed
# A compiled database fits one version of Vectorscan, and the grammars one of tree-sitter, so those are linked in.
# libcurl and libgit2 are loaded on demand.
STATIC_LIBRARIES ?= -l:libhs_runtime.a -l:libtree-sitter.a
endif
ifdef PORTABLE
EXCLUDED += lib/base/linux/system.c client/bytecode.c cli/commands/run/% \
             $(addprefix cli/commands/,admin/serve.c declare.c template.c)
else
EXCLUDED += lib/base/posix/%
FOLDERS += $(LINUX_FOLDERS)
PACKAGES += libssl fuse3
LINUX_LIBRARIES := -lhttp_parser
SAMPLES := $(GENERATED)/samples.o
endif

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-format-nonliteral -Wstrict-prototypes \
            -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wvla -Wundef -Wimplicit-fallthrough $(WERROR)
# Clang before 16 refuses to zero variables.
ZEROING := $(shell $(CC) -ftrivial-auto-var-init=zero -E - </dev/null >/dev/null 2>&1 && echo -ftrivial-auto-var-init=zero)
HARDENING := -fstack-protector-strong $(LINUX_HARDENING) -fPIE $(ZEROING)
SOURCE_FLAGS := -std=gnu17 -D_GNU_SOURCE $(if $(PORTABLE),-DSKILLVET_PORTABLE) -DSKILLVET_VERSION='"$(VERSION)"' -I. -I$(BUILD) $(INCLUDES)

ifdef SANITIZE
CFLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
else
CFLAGS ?= -O2 -g -flto=auto -D_FORTIFY_SOURCE=2 $(HARDENING)
endif
LINK = $(CC) $(CFLAGS) $(LINUX_LINKING) $(LDFLAGS)
LIBRARIES = $(shell $(PKG_CONFIG) --libs $(PACKAGES)) $(LINUX_LIBRARIES) -lm

sources = $(filter-out $(EXCLUDED),$(sort $(shell find $(1) -name '*.c')))
DATABASES := registry client
RULES := $(sort $(wildcard rules/*.yaml rules/*.yar rules/*.bin))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))

# The grammars are fetched once, unless they came with the source archive. Builds for one machine share their objects.
GRAMMAR_SOURCES := $(or $(wildcard grammars),build/grammars)
GRAMMARS ?= build/grammars
GRAMMAR_FLAGS ?= -O2 $(HARDENING)
LANGUAGES := bash python javascript typescript powershell ruby php
GRAMMAR_OBJECTS := $(foreach name,$(LANGUAGES),$(GRAMMARS)/$(name)-parser.o $(GRAMMARS)/$(name)-scanner.o)
grammar_source = $(GRAMMAR_SOURCES)/node_modules/tree-sitter-$(1)/$(if $(filter typescript,$(1)),typescript/)$(if $(filter php,$(1)),php_only/)src

LIBRARY_OBJECTS := $(call objects,$(call sources,$(FOLDERS))) $(GENERATED)/rules.o $(GENERATED)/sql.o $(SAMPLES) \
                   $(GRAMMAR_OBJECTS)
CLI_OBJECTS := $(call objects,$(call sources,cli))
RULEC_OBJECTS := $(call objects,$(filter-out %/json5.c,$(call sources,tools/rulec lib/base)) lib/skill/digest.c lib/skill/severity.c scanner/text/fold.c \
                                scanner/code/api_names.c)
MANUAL_OBJECTS := $(call objects,$(wildcard tools/manual/*.c))
TEST_OBJECTS := $(call objects,$(wildcard tests/unit/*.c))
FUZZ_OBJECTS := $(call objects,tests/fuzz/targets.c tests/fuzz/server.c tests/fuzz/injector.c)

.PHONY: all portable test-portable check-macos dist dist-linux test test-clients sanitize fuzz bench train install deb lint lint-scripts format clean
.DELETE_ON_ERROR:

all: $(BUILD)/skillvet

$(BUILD)/skillvet: $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/manual: $(MANUAL_OBJECTS) $(filter-out %/cli/main.o,$(CLI_OBJECTS)) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/share: $(BUILD)/manual
	rm -rf $@
	$(EMULATOR) $< $@

$(BUILD)/rulec: $(RULEC_OBJECTS)
	$(LINK) -o $@ $^ -lhs $(shell $(PKG_CONFIG) --libs icu-i18n) $(LIBRARIES)

$(BUILD)/unit-tests: $(TEST_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ -lcmocka $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/cut-windows: $(call objects,training/cut.c) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/fuzz-replay: $(call objects,tests/fuzz/replay.c) $(FUZZ_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/fuzzer: $(call objects,tests/fuzz/driver.c) $(FUZZ_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/bench-start $(BUILD)/bench-fill: $(BUILD)/bench-%: $(BUILD)/objects/tests/bench/%.o $(LIBRARY_OBJECTS)
	$(LINK) -o $@ $^ $(STATIC_LIBRARIES) $(LIBRARIES)

$(BUILD)/objects/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Link-time optimisation would lose the symbols that the embedded databases define in assembly.
$(GENERATED)/%.o: $(GENERATED)/%.c
	$(CC) $(SOURCE_FLAGS) $(CPPFLAGS) $(CFLAGS) -fno-lto -MMD -MP -c -o $@ $<

# The classifier's inner loops are vectorised in every kind of build, and round alike on every processor.
$(BUILD)/objects/scanner/classifier/%.o: override CFLAGS += -O3 -ffp-contract=off -fno-trapping-math -fno-lto

# These too hold data that the assembler reads in.
$(BUILD)/objects/sandbox-tester/plan/stand_ins.o $(BUILD)/objects/server/site/frame.o \
    $(BUILD)/objects/model/api.o $(BUILD)/objects/client/bytecode.o $(BUILD)/objects/sandbox/template/resolve.o \
    $(BUILD)/objects/runner/enforce/packages.o: override CFLAGS += -fno-lto
$(BUILD)/objects/client/bytecode.o: client/check_bytecode.py
$(BUILD)/objects/runner/enforce/packages.o: $(wildcard runner/launchers/*)
$(BUILD)/objects/sandbox/template/resolve.o: sandbox/template/resolve.py
$(BUILD)/objects/model/api.o: model/instructions.txt model/answer.schema.json
$(BUILD)/objects/server/site/frame.o: server/site/style.css
$(BUILD)/objects/sandbox-tester/plan/stand_ins.o: $(wildcard sandbox-tester/stand-ins/*)

# The compiled patterns fit one kind of processor, so a cross build runs its own rulec through an EMULATOR.
RULEC ?= $(BUILD)/rulec
$(GENERATED)/rules.c: $(RULEC) $(RULES) rules
	@mkdir -p $(@D)
	ASAN_OPTIONS=detect_leaks=0 $(EMULATOR) $< $(@D) $(RULES)
$(GENERATED)/term_ids.h $(GENERATED)/rule_lists.h: $(GENERATED)/rules.c ;

$(GENERATED)/samples.c: tools/make-samples
	@mkdir -p $(@D)
	$< >$@

build/grammars/fetched: scanner/grammars/package.json scanner/grammars/package-lock.json
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --legacy-peer-deps --no-audit --no-fund --loglevel=error
	touch $@

$(GRAMMAR_OBJECTS): $(GRAMMARS)/%.o: $(GRAMMAR_SOURCES)/fetched
	@mkdir -p $(@D)
	$(CC) $(GRAMMAR_FLAGS) -w -I$(call grammar_source,$(firstword $(subst -, ,$*))) -c -o $@ \
	    $(call grammar_source,$(firstword $(subst -, ,$*)))/$(lastword $(subst -, ,$*)).c

$(GENERATED)/sql.h: $(GENERATED)/sql.c ;
$(GENERATED)/sql.c: tools/embed-sql $(wildcard $(DATABASES:=/sql/*) $(DATABASES:=/sql/*/*.sql))
	@mkdir -p $(@D)
	$< $(@D) $(DATABASES)

$(filter-out $(RULEC_OBJECTS),$(call objects,$(call sources,lib/skill scanner sandbox-tester runner training))) $(TEST_OBJECTS) $(FUZZ_OBJECTS): \
    | $(GENERATED)/term_ids.h $(GENERATED)/rule_lists.h
$(call objects,$(call sources,registry api server client runner)) $(TEST_OBJECTS) $(FUZZ_OBJECTS) $(CLI_OBJECTS) $(MANUAL_OBJECTS): | $(GENERATED)/sql.h

install: $(BUILD)/skillvet $(BUILD)/share
	PORTABLE=$(PORTABLE) packaging/install $(BUILD) '$(DESTDIR)' '$(PREFIX)'

deb: $(BUILD)/skillvet $(BUILD)/share
	packaging/make-deb $(BUILD) $(VERSION)

HOMEPAGE ?= https://skillvet.example
dist-linux: $(BUILD)/skillvet $(BUILD)/share
	rm -rf $(BUILD)/dist
	packaging/make-linux-archive $(BUILD) $(VERSION) $(GRAMMAR_SOURCES) $(BUILD)/dist

dist: dist-linux
	packaging/make-source-archive $(VERSION) $(GRAMMAR_SOURCES) $(BUILD)/dist $(HOMEPAGE)
	cd $(BUILD)/dist && sha256sum skillvet* >SHA256SUMS

# Its rules compile to the same bytes as the full build's.
portable: $(RULEC) $(GRAMMAR_OBJECTS)
	$(MAKE) BUILD=$(BUILD)/portable PORTABLE=1 RULEC=$(RULEC)

test-portable: $(BUILD)/skillvet portable
	PATH=$(abspath $(BUILD)):$$PATH CLIENT=$(abspath $(BUILD))/portable cram3 --shell=/bin/bash tests/portable

check-macos: $(RULEC) $(GRAMMAR_SOURCES)/fetched
	+tools/check-macos $(BUILD)/macos RULEC=$(RULEC)

test: $(BUILD)/skillvet $(BUILD)/unit-tests $(BUILD)/fuzz-replay $(BUILD)/share
	$(BUILD)/unit-tests
	PATH=$(abspath $(BUILD)):$$PATH cram3 --shell=/bin/bash tests/commands

# In a network namespace that has only loopback, so no client can reach its public registry whatever it tries.
test-clients: $(BUILD)/skillvet build/clients/fetched
	PATH=$(abspath $(BUILD)):$$PATH CLIENTS=$(abspath build/clients/node_modules) \
	    bwrap --dev-bind / / --unshare-net cram3 --shell=/bin/bash tests/clients

sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize SANITIZE=1 test

# Only gcc defines the macro that makes the arena leave gaps.
fuzz: $(GRAMMAR_SOURCES)/fetched
	$(MAKE) BUILD=$(BUILD)/fuzz SANITIZE=1 CC=clang WARNINGS= \
	    GRAMMARS=$(BUILD)/fuzz/grammars GRAMMAR_FLAGS='-O1 -g -fsanitize=address,fuzzer-no-link' \
	    CPPFLAGS='-fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__' $(BUILD)/fuzz/fuzzer
	tests/fuzz/run $(BUILD)/fuzz $(or $(SECONDS),600) $(TARGETS)

bench: $(BUILD)/skillvet $(BUILD)/bench-start $(BUILD)/bench-fill
	$(if $(CORPUS),tests/bench/scan $< $(CORPUS))
	$(if $(CORPUS),tests/bench/search $(BUILD) $(CORPUS))
	tests/bench/sandbox $(BUILD) $(SAMPLE)
	tests/bench/registry $(BUILD)
	tests/bench/server $(BUILD)
	tests/bench/run $(BUILD)
	$(if $(CLONES),tests/bench/jobs $(BUILD) $(CLONES))
	tests/bench/growth $(BUILD)
	tests/bench/limits $<
	tests/bench/faults $(BUILD) 2000 $(if $(filter 0,$(shell id -u)),200,0)
	tests/bench/import $< $(or $(ARCHIVE),-) online:2000 local:2000 local:20000

build/python/installed: training/requirements.txt
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

train: $(BUILD)/cut-windows build/python/installed
	build/python/bin/python -B training/train.py $< $(or $(CLONES),$(error make train needs CLONES=FOLDER)) rules

C_FILES = $(sort $(shell find $(FOLDERS) cli tools training tests -name '*.[ch]'))
SCRIPTS = $(shell grep -rlE '^\#!/(usr/)?bin/(env )?(ba)?sh' .ci packaging tools tests examples sandbox-tester runner)
STAND_INS := sandbox-tester/stand-ins
LINTERS := build/linters

$(LINTERS)/fetched: $(wildcard tools/linters/*)
build/clients/fetched: $(wildcard tests/clients/package*.json)
$(LINTERS)/fetched build/clients/fetched:
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

lint-scripts: $(LINTERS)/fetched
	shellcheck $(SCRIPTS)
	actionlint .github/workflows/*.yml
	rubocop --config tools/linters/rubocop.yml --cache false --format quiet packaging/skillvet.rb
	/usr/bin/python3 -m flake8 $(STAND_INS) sandbox tools/make-samples client runner examples tests training $(shell grep -rl '^#!/usr/bin/python' tests)
	/usr/bin/python3 -m mypy --strict --no-error-summary --cache-dir $(LINTERS)/mypy $(STAND_INS)/*.py client/*.py examples/*/scripts/*.py \
	    sandbox/template/*.py tools/make-samples
	/usr/bin/python3 -m mypy --strict --no-error-summary --cache-dir $(LINTERS)/mypy --ignore-missing-imports \
	    --allow-subclassing-any training/*.py
	/usr/bin/python3 -m mypy --strict --no-error-summary --cache-dir $(LINTERS)/mypy runner/launchers/*.py
	$(LINTERS)/node_modules/.bin/eslint --config $(LINTERS)/eslint.config.cjs $(STAND_INS)/*.cjs
	$(LINTERS)/node_modules/.bin/tsc --noEmit --strict --allowJs --checkJs --target es2023 --module node16 \
	    --skipLibCheck --typeRoots $(LINTERS)/node_modules/@types --types node $(STAND_INS)/*.cjs

lint: lint-scripts $(GENERATED)/term_ids.h $(GENERATED)/sql.h
	clang-format --dry-run --Werror $(C_FILES)
	tools/check-layers
	printf '%s\n' $(filter-out $(MACOS_SOURCES),$(filter %.c,$(C_FILES))) | xargs -P$(CORES) -I{} clang-tidy --quiet {} -- $(SOURCE_FLAGS)

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(CLI_OBJECTS) $(RULEC_OBJECTS) $(MANUAL_OBJECTS) $(TEST_OBJECTS) $(FUZZ_OBJECTS))
