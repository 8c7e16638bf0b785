PORT    ?= 8000
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

LDFLAGS    = -s -w -X github.com/confblame/confblame/core.Version=$(VERSION)
GO_BUILD   = go build -trimpath -buildvcs=false -ldflags '$(LDFLAGS)'
WASM       = GOOS=js GOARCH=wasm
SITE_TOOL  = .cache/bin/site
NODE_TOOLS = web/node_modules/.package-lock.json

.PHONY: run site dev e2e FORCE

run: site
	$(SITE_TOOL) serve -port $(PORT)

site: $(SITE_TOOL) $(NODE_TOOLS) .cache/app.wasm
	$(SITE_TOOL) build -module .cache/app.wasm

# The quick build, without compression, the one-file edition and the engine package.
dev: $(SITE_TOOL) $(NODE_TOOLS) .cache/app.wasm
	$(SITE_TOOL) build -module .cache/app.wasm -dir .cache/dev -dev

# Browser tests on the quick build, such as: make e2e ARGS='share -g iframe'
e2e: dev
	cd web && SITE=.cache/dev npx playwright test $(ARGS)

# Go knows what is out of date.
$(SITE_TOOL): FORCE
	go build -trimpath -buildvcs=false -o $@ ./web/cmd/site

.cache/%.wasm: FORCE
	$(WASM) $(GO_BUILD) -o $@ ./wasm/$*

$(NODE_TOOLS): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund
