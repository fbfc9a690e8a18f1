-- What a script in the sandbox can see. Our own Lua keeps to the syntax that LuaJIT and Lua 5.4 share.
std = "luajit"
globals = { "se" }
read_globals = { "utf8", table = { fields = { "pack", "unpack", "new", "clear" } } }
max_line_length = 120
exclude_files = { "target", ".tools" }

files["bench/love"] = { std = "luajit+love" }
files["bench/empty"] = { std = "luajit+love" }
