.PHONY: run test lint format docs bench

# Plays the town.
run:
	@scripts/setup run
	cargo run --release --locked -- run games/town

test:
	@scripts/setup test
	cargo test --locked

# Checks formatting, lints and Lua's types.
lint:
	@scripts/setup lint
	scripts/lint

format:
	@scripts/setup lint
	cargo fmt
	PATH=".tools/lua/bin:$$PATH" stylua .

# Writes the API reference from the bindings.
docs:
	@scripts/setup run
	cargo run --locked -- api --markdown > docs/api.md.new
	mv docs/api.md.new docs/api.md

# Measures beside the peers. ONLY=word runs just the groups whose names have that word.
bench:
	@scripts/setup bench
	cargo bench --locked --bench peers -- $(ONLY)
