local check = require("check")

check.test("what could reach outside is not there", function()
  for name in ("io debug jit ffi getfenv setfenv newproxy dofile loadfile module gcinfo"):gmatch("%S+") do
    check.equal(_G[name], nil)
  end
  check.equal({ os.execute, os.exit, os.getenv, os.remove, os.rename, os.tmpname, string.dump, ("").dump }, {})
  check.equal(package, { loaded = package.loaded })
  for _, name in ipairs({ "ffi", "io", "debug", "jit", "os", "jit.util", "string.buffer" }) do
    check.fails("no module", require, name)
  end
end)

check.test("load takes text, and runs it in the caller's globals", function()
  assert(rawequal(load("return _G")(), _G) and rawequal(loadstring("return se")(), se))
  check.equal({ load("return x, se", "chunk", "t", { x = 1 })() }, { 1 })
  -- `return 1`, compiled by LuaJIT.
  local compiled = "\27LJ\2\10\15\2\0\1\0\0\0\2\41\0\1\0\76\0\2\0\0"
  local pieces = { compiled }
  for _, attempt in ipairs({
    { load(compiled) },
    { load(compiled, "chunk", "b") },
    { loadstring(compiled) },
    { load(function()
      return table.remove(pieces)
    end) },
  }) do
    check.equal(attempt, { nil, "attempt to load chunk with wrong mode" })
  end
end)

check.test("the metatables of strings and handles are locked", function()
  check.equal({ getmetatable(""), getmetatable(se.image.new(1, 1)), getmetatable(se) }, { false, false, false })
  rawset(string, "upper", nil)
  rawset(string, "shout", function(text)
    return text:upper() .. "!"
  end)
  check.equal(("hey"):shout(), "HEY!")
end)

check.test("no path leaves the game's folder", function()
  for _, path in ipairs({ "../secret", "a/../../secret", "..\\secret" }) do
    check.fails("leads outside the game's folder", se.fs.read, path)
  end
  for _, path in ipairs({ "/secret", "C:\\secret", "\\\\server\\secret" }) do
    check.fails("is an absolute path", se.fs.read, path)
  end
  check.fails("two dots", require, "../secret")
end)

check.test("clocks follow game time", function()
  check.equal({ os.clock(), se.time.now(), se.time.steps() }, { 0, 0, 0 })
  check.equal(os.date("!%Y", 0), "1970")
end)

check.test("bit operators work on 32 bits, with a signed result", function()
  check.equal({ load("return 6 & 3, 6 | 3, 6 ~ 3, ~0, 1 << 31, 256 >> 4")() }, { 2, 7, 5, -1, -2 ^ 31, 16 })
end)
