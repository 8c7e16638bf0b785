# Needs Go, Node and make. Everything else is fetched on first use.

PORT    ?= 8000
PREFIX  ?= $(HOME)/.local
# A folder of YAML files to bundle as templates, beside the standard ones.
TEMPLATES ?=
# The public address of your hosted copy. Links lead there, from the one-file edition and the CLI too.
PUBLIC_URL ?=
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null || date +%s)
TARGETS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

OVERLAY    = $(if $(TEMPLATES),.cache/overlay.json)
GO_FLAGS   = -trimpath -buildvcs=false
GO_BUILD   = go build $(GO_FLAGS) $(addprefix -overlay ,$(OVERLAY)) \
             -ldflags '-s -w -X github.com/confblame/confblame/core.Version=$(VERSION) -X github.com/confblame/confblame/core.Site=$(PUBLIC_URL)'
WASM       = GOOS=js GOARCH=wasm
# Inlining makes the download a fifth larger, so only the packages that a large stack keeps busy have it.
INLINED    = runtime internal/... sync/... math/bits unicode/utf8 strings bytes gopkg.in/yaml.v3 \
             $(addprefix ./core/,yaml yaml/scan yaml/scalar tree merge)
# WebAssembly never preempts a goroutine. The last flag makes the pattern matcher yield, so that its time limit works.
WASM_FLAGS = -gcflags=all=-l $(foreach package,$(INLINED),-gcflags=$(package)=) \
             '-gcflags=github.com/dlclark/regexp2=-l -d=maymorestack=runtime.mayMoreStackPreempt'
CLI        = .cache/bin/confblame
SITE_TOOL  = .cache/bin/site
NODE_TOOLS = web/node_modules/.package-lock.json
LINT_VERSION = v2.15.0
# Outside the checkout, since it takes minutes to build.
LINT_DIR   = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/confblame/golangci-lint-$(LINT_VERSION)

.PHONY: run site dev edge install release test lint lint-go lint-web test-go test-browser e2e screenshot bench clean FORCE
.DELETE_ON_ERROR:

## Build

run: site
	$(SITE_TOOL) serve -port $(PORT)

site: $(SITE_TOOL) $(NODE_TOOLS) .cache/app.wasm .cache/example.html .cache/engine.wasm
	$(SITE_TOOL) build -version '$(VERSION)'

# The quick build, into .cache/dev: only the page, uncompressed.
dev: $(SITE_TOOL) $(NODE_TOOLS) .cache/app.wasm .cache/example.html
	$(SITE_TOOL) build -dev -dir .cache/dev

# What wasm/edge/wrangler.toml deploys.
edge: site .cache/edge.wasm
	go run github.com/syumai/workers/cmd/workers-assets-gen -mode=go -o .cache/edge
	cp .cache/edge.wasm .cache/edge/app.wasm
	rm -rf .cache/edge-site && cp -R dist .cache/edge-site && rm -rf .cache/edge-site/release
	cp wasm/edge/_headers wasm/edge/_redirects .cache/edge-site

install: $(CLI)
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 $(CLI) '$(DESTDIR)$(PREFIX)/bin/confblame'

release: site $(addprefix .cache/cli/,$(TARGETS))
	$(SITE_TOOL) release -version '$(VERSION)' -epoch $(SOURCE_DATE_EPOCH) $(TARGETS)

clean:
	rm -rf dist .cache web/node_modules

## Check

test: lint test-go test-browser

lint: lint-go lint-web

lint-go: $(LINT_DIR)/golangci-lint
	@unformatted=$$(gofmt -l core templates wasm web/*.go $(filter-out web/node_modules/,$(wildcard web/*/))); \
	  test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	$< run
	$(WASM) $< run

lint-web: $(NODE_TOOLS)
	cd web && npx eslint . && npx tsc

test-go:
	go test $(GO_FLAGS) ./...

test-browser: site $(CLI)
	cd web && npx playwright test $(ARGS)

# Browser tests of the page on the quick build, such as: make e2e ARGS='share -g iframe'
e2e: dev $(CLI)
	cd web && SITE=.cache/dev npx playwright test --grep-invert @shipped $(ARGS)

screenshot: dev
	cd web && SITE=.cache/dev MATCH=screenshot.ts npx playwright test

bench: site $(CLI) .cache/yaml-parse.wasm
	$(SITE_TOOL) bench
	go run $(GO_FLAGS) ./core/cmd/bench $(ARGS)

## Tools and programs. Go knows which are out of date.

$(SITE_TOOL): FORCE
	go build $(GO_FLAGS) -o $@ ./web/cmd/site

# Like a release, it is linked statically, and so starts sooner.
$(CLI): $(OVERLAY) FORCE
	CGO_ENABLED=0 $(GO_BUILD) -o $@ ./core/cmd/confblame

.cache/cli/%: $(OVERLAY) FORCE
	CGO_ENABLED=0 GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) $(GO_BUILD) -o $@ ./core/cmd/confblame

.cache/%.wasm: $(SITE_TOOL) $(OVERLAY) FORCE
	$(WASM) $(GO_BUILD) $(WASM_FLAGS) -o .cache/linked/$*.wasm ./wasm/$*
	$(SITE_TOOL) tune .cache/linked/$*.wasm $@

.cache/example.html: $(OVERLAY) FORCE
	$(GO_BUILD) -o .cache/bin/example ./web/cmd/example
	.cache/bin/example > $@

.cache/overlay.json: $(SITE_TOOL) FORCE
	$(SITE_TOOL) overlay -dir '$(TEMPLATES)' > $@

$(NODE_TOOLS): web/package-lock.json
	cd web && npm ci --include=dev --ignore-scripts --no-audit --no-fund

$(LINT_DIR)/golangci-lint:
	GOBIN='$(LINT_DIR)' go install -trimpath github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
